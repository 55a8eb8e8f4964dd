/** Where one of the character's buttons is, on the keyboard and on a standard gamepad. */
export interface Binding {
  readonly button: string;
  /** As `KeyboardEvent.code` has them, so that WASD stays in place on any layout. */
  readonly keys: readonly string[];
  readonly pad: number | undefined;
}

export const padNames = 'A B X Y LB RB LT RT Back Start L3 R3 Up Down Left Right'.split(' ');

const shift = ['ShiftLeft', 'ShiftRight'];
/** Control is left out: with W it closes the tab. */
const usual: Partial<Record<string, [string[], number]>> = {
  jump: [['Space'], 0],
  crouch: [['KeyC'], 1],
  run: [shift, 7],
  sprint: [shift, 7],
  walk: [shift, 7],
  crawl: [['KeyZ'], 3],
  dash: [['KeyE'], 2],
  roll: [['KeyE'], 2],
  fly: [['KeyF'], 4],
  glide: [['KeyF'], 4],
  grab: [['KeyQ'], 5],
  drop: [['KeyX'], 13],
  rope_up: [['Digit1'], 15],
  rope_down: [['Digit2'], 14],
};
const spareKeys = Array.from('1234567890', (digit) => `Digit${digit}`).concat('KeyQ', 'KeyX');
const sparePads = [2, 3, 4, 5, 6, 10];

/** Gives each button its usual place, or else a spare one. */
export function bind(buttons: readonly string[]): Binding[] {
  const bound: Binding[] = [];
  const keyFree = (key: string): boolean => !bound.some((other) => other.keys.includes(key));
  const padFree = (pad: number): boolean => !bound.some((other) => other.pad === pad);
  for (const [button, place] of Object.entries(usual)) {
    if (place && buttons.includes(button) && place[0].every(keyFree)) {
      bound.push({ button, keys: place[0], pad: place[1] });
    }
  }
  for (const button of buttons) {
    if (bound.some((other) => other.button === button)) continue;
    bound.push({ button, keys: spareKeys.filter(keyFree).slice(0, 1), pad: sparePads.find(padFree) });
  }
  return bound;
}

export const keyName = (code: string): string => code.replace(/^(Key|Digit)|Left$/, '');
