import { bind, type Binding } from './bindings';
import { ViewPointer } from './pointer';
import { TouchControls } from './touch';

export type Command = 'pause' | 'back' | 'forward' | 'restart' | 'view' | 'lock' | 'hide';

const commandKeys: Partial<Record<string, Command>> = {
  KeyP: 'pause',
  Comma: 'back',
  Period: 'forward',
  KeyR: 'restart',
  KeyV: 'view',
  KeyT: 'lock',
  KeyH: 'hide',
};
const commandPads: [number, Command][] = [
  [9, 'pause'],
  [8, 'restart'],
  [11, 'lock'],
  [12, 'view'],
];

/** Degrees for a second of a full stick or an arrow key. */
const stickRate = 170;
const deadZone = 0.18;

/** The function is missing on a page that is served over plain HTTP from another machine. */
const gamepad = (): Gamepad | undefined =>
  'getGamepads' in navigator ? (navigator.getGamepads().find(Boolean) ?? undefined) : undefined;

/** Round, and rising from zero at its rim. */
function stick(pad: Gamepad | undefined, first: number): [number, number] {
  const [x, y] = [pad?.axes[first] ?? 0, pad?.axes[first + 1] ?? 0];
  const length = Math.hypot(x, y);
  const scale = length > deadZone ? (Math.min(length, 1) - deadZone) / (1 - deadZone) / length : 0;
  return [x * scale, -y * scale];
}

/** What the player holds in one frame, and how far they looked round since the last (degrees). */
export interface Sample {
  readonly move: { readonly right: number; readonly forward: number };
  readonly buttons: readonly string[];
  readonly turn: number;
  readonly tilt: number;
}

/** The keyboard, the mouse, the touch screen and the first gamepad. */
export class Controls {
  bindings: readonly Binding[] = [];
  private readonly held = new Set<string>();
  /** Keys that went down since the last sample, so that a tap between two frames is not lost. */
  private readonly tapped = new Set<string>();
  private padHeld: boolean[] = [];
  private readonly pointer: ViewPointer;
  private readonly touch: TouchControls;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onCommand: (command: Command) => void,
    onZoom: (factor: number) => void,
  ) {
    addEventListener('keydown', (event) => {
      this.press(event);
    });
    addEventListener('keyup', ({ code, target }) => {
      this.held.delete(code);
      // A list that Escape has closed keeps the focus, and the arrow keys would go on choosing from it.
      if (code === 'Escape' && target instanceof HTMLElement) target.blur();
    });
    addEventListener('blur', () => {
      this.held.clear();
    });
    this.pointer = new ViewPointer(canvas, onZoom);
    this.touch = new TouchControls(onCommand);
  }

  /** Gives each of a character's buttons a key, a gamepad button and a place on the screen. */
  setButtons(buttons: readonly string[]): void {
    this.bindings = bind(buttons);
    this.touch.setButtons(this.bindings.map(({ button }) => button));
  }

  get hasGamepad(): boolean {
    return gamepad() !== undefined;
  }

  private press(event: KeyboardEvent): void {
    const { target, code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A closed list that has the focus would choose the item that begins with the key's letter.
    if (target instanceof HTMLSelectElement && /^(Key|Digit|Space)/.test(code)) {
      event.preventDefault();
      target.blur();
    }
    const widget =
      target === document.activeElement &&
      target instanceof HTMLElement &&
      target.matches('input, select, button, summary');
    const typing = widget && target.matches('select, input:not([type=range], [type=checkbox])');
    if (typing || (widget && /^(Arrow|Space)/.test(code))) return;
    if (/^(Arrow|Space)/.test(code)) event.preventDefault();
    const command = commandKeys[code];
    if (command && (!event.repeat || command === 'back' || command === 'forward')) this.onCommand(command);
    this.held.add(code);
    this.tapped.add(code);
  }

  /** Call it once a frame, `dt` seconds after the last. While no tick will see it, a tap is kept. */
  sample(dt: number, keepTaps = false): Sample {
    const pad = gamepad();
    const before = this.padHeld;
    this.padHeld = pad?.buttons.map((button) => button.pressed) ?? [];
    for (const [index, command] of commandPads)
      if (this.padHeld[index] && !before[index]) this.onCommand(command);

    const down = (key: string): boolean => this.held.has(key) || this.tapped.has(key);
    const axis = (more: string, less: string): number =>
      Number(this.held.has(more)) - Number(this.held.has(less));
    const [[right, forward], [lookRight, lookUp]] = [stick(pad, 0), stick(pad, 2)];
    const [{ touch }, look] = [this, this.pointer.take()];
    const sample = {
      move: {
        right: axis('KeyD', 'KeyA') || right || touch.move.right,
        forward: axis('KeyW', 'KeyS') || forward || touch.move.forward,
      },
      buttons: this.bindings
        .filter(
          ({ button, keys, pad: index }) =>
            keys.some(down) || touch.isDown(button) || this.padHeld[index ?? -1],
        )
        .map(({ button }) => button),
      turn: (axis('ArrowLeft', 'ArrowRight') - lookRight) * stickRate * dt + look.turn,
      tilt: (axis('ArrowUp', 'ArrowDown') + lookUp) * stickRate * 0.6 * dt + look.tilt,
    };
    if (!keepTaps) for (const taps of [this.tapped, touch.tapped]) taps.clear();
    return sample;
  }
}
