import { type Binding, keyName, padNames } from '../input/bindings';
import { byId, make, spaced } from './dom';

export interface Situation {
  readonly gamepad: boolean;
  readonly firstPerson: boolean;
  readonly canLockOn: boolean;
}

/** The controls on the screen, for the keyboard or for a gamepad. */
export function showLegend(
  bindings: readonly Binding[],
  { gamepad, firstPerson, canLockOn }: Situation,
): void {
  byId('touch-lock').hidden = !canLockOn;
  const entries: [key: string | undefined, pad: string | undefined, action: string][] = [
    ['WASD', 'Left stick', 'move'],
    ['Click', undefined, 'mouse look'],
    ['Esc', undefined, 'free the mouse'],
    ['Right click', undefined, 'go there'],
    [undefined, 'Right stick', 'look'],
    ...bindings.map(({ button, keys, pad }): (typeof entries)[number] => [
      keys[0] && keyName(keys[0]),
      padNames[pad ?? -1],
      spaced(button),
    ]),
    [canLockOn ? 'T' : undefined, canLockOn ? 'R3' : undefined, 'lock on'],
    [firstPerson ? undefined : 'Wheel', undefined, 'zoom'],
    ['V', 'Up', 'camera'],
    ['R', 'Back', 'restart'],
    ['P', 'Start', 'pause'],
    ['H', undefined, 'hide panels'],
  ];
  byId('controls').replaceChildren(
    ...entries.flatMap(([key, pad, action]) => {
      const name = gamepad ? pad : key;
      return name ? [make('li', make('kbd', name), action)] : [];
    }),
  );
}
