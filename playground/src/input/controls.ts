import type { Binding } from './bindings';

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

/** Degrees for a pixel of the mouse, and for a second of a full stick or an arrow key. */
const mouseRate = 0.14;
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

/** The keyboard, the mouse and the first gamepad. */
export class Controls {
  bindings: readonly Binding[] = [];
  private readonly held = new Set<string>();
  /** Keys that went down since the last sample, so that a tap between two frames is not lost. */
  private readonly tapped = new Set<string>();
  private padHeld: boolean[] = [];
  private readonly mouse = { x: 0, y: 0 };

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onCommand: (command: Command) => void,
    onZoom: (factor: number) => void,
  ) {
    addEventListener('keydown', (event) => {
      this.press(event);
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => {
      this.held.clear();
    });
    canvas.addEventListener('click', () => {
      // A browser may refuse, as it does just after Escape. Dragging still turns the view.
      Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    });
    canvas.addEventListener('pointermove', (event) => {
      if (document.pointerLockElement !== canvas && event.buttons === 0) return;
      this.mouse.x += event.movementX;
      this.mouse.y += event.movementY;
    });
    const zoom = (event: WheelEvent): void => {
      onZoom(Math.exp(Math.sign(event.deltaY) * 0.12));
    };
    canvas.addEventListener('wheel', zoom, { passive: true });
  }

  get hasGamepad(): boolean {
    return gamepad() !== undefined;
  }

  private press(event: KeyboardEvent): void {
    const { target, code } = event;
    const widget = target instanceof HTMLElement && target.matches('input, select, button, summary');
    const typing = widget && target.matches('select, input:not([type=range], [type=checkbox])');
    if (typing || (widget && /^(Arrow|Space)/.test(code)) || event.ctrlKey || event.metaKey || event.altKey)
      return;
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
    const sample = {
      move: { right: axis('KeyD', 'KeyA') || right, forward: axis('KeyW', 'KeyS') || forward },
      buttons: this.bindings
        .filter(({ keys, pad: index }) => keys.some(down) || this.padHeld[index ?? -1])
        .map(({ button }) => button),
      turn: (axis('ArrowLeft', 'ArrowRight') - lookRight) * stickRate * dt - this.mouse.x * mouseRate,
      tilt: (axis('ArrowUp', 'ArrowDown') + lookUp) * stickRate * 0.6 * dt - this.mouse.y * mouseRate,
    };
    if (!keepTaps) this.tapped.clear();
    this.mouse.x = this.mouse.y = 0;
    return sample;
  }
}
