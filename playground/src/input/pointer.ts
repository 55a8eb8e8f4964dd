/** Degrees for a pixel of the mouse, and for a pixel of a finger. */
const mouseRate = 0.14;
const fingerRate = 0.3;

/** Looking and zooming on the view: the mouse and its wheel, or one finger and a pinch. */
export class ViewPointer {
  private turn = 0;
  private tilt = 0;
  private readonly fingers = new Map<number, { x: number; y: number }>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onZoom: (factor: number) => void,
  ) {
    let isMouse = true;
    canvas.addEventListener('pointerdown', ({ pointerType, pointerId, clientX: x, clientY: y }) => {
      isMouse = pointerType === 'mouse';
      if (!isMouse) this.fingers.set(pointerId, { x, y });
    });
    for (const type of ['pointerup', 'pointercancel'] as const)
      canvas.addEventListener(type, ({ pointerId }) => this.fingers.delete(pointerId));
    canvas.addEventListener('click', () => {
      // A browser may refuse, as it does just after Escape. Dragging still turns the view.
      if (isMouse) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    });
    canvas.addEventListener('pointermove', (event) => {
      if (event.pointerType !== 'mouse') this.moveFinger(event);
      else if (document.pointerLockElement === canvas || event.buttons !== 0)
        this.look(event.movementX * mouseRate, event.movementY * mouseRate);
    });
    canvas.addEventListener('wheel', ({ deltaY }) => onZoom(Math.exp(Math.sign(deltaY) * 0.12)), {
      passive: true,
    });
  }

  private look(right: number, down: number): void {
    this.turn -= right;
    this.tilt -= down;
  }

  private moveFinger({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const last = this.fingers.get(pointerId);
    if (!last) return;
    const other = [...this.fingers.values()].find((finger) => finger !== last);
    this.fingers.set(pointerId, { x, y });
    if (!other) {
      this.look((x - last.x) * fingerRate, (y - last.y) * fingerRate);
      return;
    }
    const span = (from: typeof last): number => Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
    this.onZoom(span(last) / span({ x, y }));
  }

  /** How far the view was turned since the last call (degrees). */
  take(): { turn: number; tilt: number } {
    const { turn, tilt } = this;
    this.turn = this.tilt = 0;
    return { turn, tilt };
  }
}
