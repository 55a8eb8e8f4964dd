import { byId, make, on, spaced } from '../ui/dom';
import type { Command } from './controls';

/** A stick and buttons on the screen. They appear on a touch screen, or at the first touch. */
export class TouchControls {
  /** Each from -1 to 1. */
  move = { right: 0, forward: 0 };
  private readonly held = new Set<string>();
  /** Buttons that went down since the last sample, so that a tap between two frames is not lost. */
  readonly tapped = new Set<string>();

  constructor(onCommand: (command: Command) => void) {
    const use = (isTouch: boolean): boolean => document.body.classList.toggle('touch', isTouch);
    use(matchMedia('(pointer: coarse)').matches);
    addEventListener('pointerup', ({ pointerType }) => pointerType === 'touch' && use(true));
    addEventListener('keydown', ({ target }) => target === document.body && use(false));
    for (const command of ['restart', 'view', 'lock'] as const)
      on(`touch-${command}`, 'click', () => onCommand(command));
    byId('touch').addEventListener('contextmenu', (event) => event.preventDefault());

    const stick = byId('stick');
    const push = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top, width } = stick.getBoundingClientRect();
      // The stick is at full input a little inside its rim.
      const reach = 0.35 * width;
      const [x, y] = [(clientX - left - width / 2) / reach, (clientY - top - width / 2) / reach];
      const length = Math.max(Math.hypot(x, y), 1);
      this.setStick(x / length, -y / length);
    };
    stick.addEventListener('pointerdown', (event) => {
      stick.setPointerCapture(event.pointerId);
      push(event);
    });
    stick.addEventListener('pointermove', (event) => {
      if (stick.hasPointerCapture(event.pointerId)) push(event);
    });
    for (const type of ['pointerup', 'pointercancel'])
      stick.addEventListener(type, () => this.setStick(0, 0));
  }

  private setStick(right: number, forward: number): void {
    this.move = { right, forward };
    byId('knob').style.translate = `${String(60 * right)}% ${String(-60 * forward)}%`;
  }

  isDown(button: string): boolean {
    return this.held.has(button) || this.tapped.has(button);
  }

  /** The first is the largest, and lies under the thumb. */
  setButtons(buttons: readonly string[]): void {
    this.held.clear();
    const pads = buttons.map((button) => {
      const pad = Object.assign(make('button', spaced(button)), { tabIndex: -1 });
      pad.addEventListener('pointerdown', (event) => {
        event.preventDefault();
        pad.setPointerCapture(event.pointerId);
        this.held.add(button);
        this.tapped.add(button);
      });
      for (const type of ['pointerup', 'pointercancel'])
        pad.addEventListener(type, () => this.held.delete(button));
      return pad;
    });
    byId('pads').replaceChildren(...pads);
  }
}
