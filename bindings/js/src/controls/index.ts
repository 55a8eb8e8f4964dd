// Keyboard, pointer and gamepad controls for a third-person game in a browser.
import type { Character } from '../character.js';
import type { Input } from '../input.js';
import type { PoseTarget, Vec3 } from '../types.js';
import { add, frameOf, multiply, rotate, scale } from '../vectors.js';
import { rotationAbout } from '../wasm/values.js';
import type { World } from '../world.js';

/** The same form as the `map` of drei's `KeyboardControls`. Keys are `KeyboardEvent.code` or `key` values. */
export type KeyMap = readonly { readonly name: string; readonly keys: readonly string[] }[];

/** `forward`, `backward`, `leftward` and `rightward` move. Any other name is a button of the character. */
export const defaultKeys: KeyMap = [
  { name: 'forward', keys: ['KeyW', 'ArrowUp'] },
  { name: 'backward', keys: ['KeyS', 'ArrowDown'] },
  { name: 'leftward', keys: ['KeyA', 'ArrowLeft'] },
  { name: 'rightward', keys: ['KeyD', 'ArrowRight'] },
  { name: 'jump', keys: ['Space'] },
  { name: 'run', keys: ['ShiftLeft', 'ShiftRight'] },
  { name: 'sprint', keys: ['ShiftLeft', 'ShiftRight'] },
  { name: 'walk', keys: ['ShiftLeft', 'ShiftRight'] },
  { name: 'crouch', keys: ['KeyC'] },
  { name: 'crawl', keys: ['KeyZ'] },
  { name: 'roll', keys: ['KeyE'] },
  { name: 'dash', keys: ['KeyE'] },
  { name: 'glide', keys: ['KeyF'] },
  { name: 'grab', keys: ['KeyQ'] },
  { name: 'drop', keys: ['KeyX'] },
  { name: 'mount', keys: ['KeyG'] },
  { name: 'rope_up', keys: ['Digit1'] },
  { name: 'rope_down', keys: ['Digit2'] },
];

/** The first four buttons of a standard gamepad. */
const padButtons = [['jump'], ['crouch'], ['dash', 'roll'], ['run', 'sprint', 'walk']];
const deadZone = 0.15;
const degreesPerPixel = 0.2;
const padDegreesPerSecond = 180;
/** The camera keeps this far from walls, so that its near plane does not cut them (m). */
const cameraRadius = 0.2;

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
const isTyping = ({ target }: Event): boolean =>
  (target as Partial<Element> | null)?.matches?.('input, textarea, select, [contenteditable]') ?? false;

/** Reads the player's devices, and keeps a camera behind the character. Dragging turns the view, and the wheel zooms. */
export class PlayerControls {
  /** The view, in degrees. */
  yaw = 0;
  pitch = -20;
  /** How far behind the character the camera is, where there is room (m). */
  distance = 5;
  readonly #keys: KeyMap;
  /** The `key` of each `code` that is down. */
  readonly #down = new Map<string, string>();
  /** What was pressed since the last `read`, so that a tap between two reads counts. */
  readonly #pressed = new Set<string>();
  readonly #listening = new AbortController();
  #reach = Infinity;

  /** `element` is the canvas. Keys are read from its whole window. */
  constructor(element: HTMLElement, keys: KeyMap = defaultKeys) {
    this.#keys = keys;
    const options = { signal: this.#listening.signal };
    const view = (element.ownerDocument as Document | undefined)?.defaultView;
    view?.addEventListener('keydown', (event) => this.#press(event), options);
    view?.addEventListener('keyup', (event) => this.#down.delete(event.code), options);
    view?.addEventListener('blur', () => this.#down.clear(), options);
    element.addEventListener(
      'pointermove',
      (event) => {
        if (event.buttons === 0 && element.ownerDocument.pointerLockElement !== element) return;
        this.#look(event.movementX * degreesPerPixel, event.movementY * degreesPerPixel);
      },
      options,
    );
    element.addEventListener(
      'wheel',
      (event) => (this.distance = clamp(this.distance * 1.1 ** Math.sign(event.deltaY), 1, 20)),
      { ...options, passive: true },
    );
  }

  #press(event: KeyboardEvent): void {
    const { code, key } = event;
    if (
      isTyping(event) ||
      event.metaKey ||
      !this.#keys.some(({ keys }) => keys.includes(code) || keys.includes(key))
    )
      return;
    if (!event.ctrlKey) event.preventDefault();
    this.#down.set(code, key);
    this.#pressed.add(code).add(key);
  }

  #look(right: number, down: number): void {
    this.yaw -= right;
    this.pitch = clamp(this.pitch - down, -85, 60);
  }

  /** The input for a frame or a tick of that length. It has only the buttons that the character knows. */
  read(character: Character, seconds: number): Input {
    const held = new Set([...this.#pressed, ...this.#down.keys(), ...this.#down.values()]);
    this.#pressed.clear();
    const names = new Set(
      this.#keys.filter(({ keys }) => keys.some((key) => held.has(key))).map(({ name }) => name),
    );
    const pad = (globalThis.navigator as Partial<Navigator> | undefined)
      ?.getGamepads?.()
      .find((one) => one?.mapping === 'standard');
    const [x = 0, y = 0, lookX = 0, lookY = 0] =
      pad?.axes.map((value) => (Math.abs(value) < deadZone ? 0 : value)) ?? [];
    for (const name of padButtons.filter((_, i) => pad?.buttons[i]?.pressed).flat()) names.add(name);
    this.#look(lookX * padDegreesPerSecond * seconds, lookY * padDegreesPerSecond * seconds);
    const axis = (more: string, less: string): number => Number(names.has(more)) - Number(names.has(less));
    return {
      move: {
        right: clamp(axis('rightward', 'leftward') + x, -1, 1),
        forward: clamp(axis('forward', 'backward') - y, -1, 1),
      },
      buttons: character.blueprint.buttons.filter((name) => names.has(name)),
      yaw: this.yaw,
      pitch: this.pitch,
    };
  }

  /** Puts a camera behind the character, whose model is drawn at `feet`. It moves in at a wall, and eases back out. */
  placeCamera(camera: PoseTarget, world: World, character: Character, feet: Vec3, seconds: number): void {
    const { up, hull } = character;
    const frame = frameOf(up);
    const turn = multiply(
      rotationAbout({ x: 0, y: 1, z: 0 }, this.yaw),
      rotationAbout({ x: 1, y: 0, z: 0 }, this.pitch),
    );
    const rotation = multiply(frame, turn);
    const back = rotate(rotation, { x: 0, y: 0, z: 1 });
    // The ball starts inside the hull, which is known to be free.
    const radius = Math.min(cameraRadius, hull.radius / 2);
    const height = Math.min(character.eyeHeight, hull.height - hull.radius);
    const ball = { shape: 'sphere', radius, height: 2 * radius } as const;
    const hit = world.sweep(ball, add(feet, scale(up, height - radius)), scale(back, this.distance), {
      frame,
    });
    const free = this.distance * (hit?.fraction ?? 1);
    this.#reach = free <= this.#reach ? free : free + (this.#reach - free) * Math.exp(-6 * seconds);
    Object.assign(camera.position, add(add(feet, scale(up, height)), scale(back, this.#reach)));
    Object.assign('quaternion' in camera ? camera.quaternion : camera.rotation, rotation);
  }

  /** Stops listening. */
  dispose(): void {
    this.#listening.abort();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
