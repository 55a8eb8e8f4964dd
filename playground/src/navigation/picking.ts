import type { Vec3, World } from 'surefoot';
import { type PerspectiveCamera, Raycaster, Vector2 } from 'three';

/** The furthest place that can be picked (m). */
const reach = 300;
/** A pointer that has moved further than this was dragged, to turn the view (px). */
const clickSlop = 6;

/** The solid under a point of the view, which is given from -1 to 1 each way. */
export function placeAt(point: Vector2, camera: PerspectiveCamera, world: World): Vec3 | undefined {
  const caster = new Raycaster();
  camera.updateMatrixWorld();
  caster.setFromCamera(point, camera);
  return world.ray(caster.ray.origin, caster.ray.direction.multiplyScalar(reach))?.point;
}

/** Reports a right click on the view, and an ordinary click or a tap while `isOn` says so. */
export function onPick(canvas: HTMLCanvasElement, isOn: () => boolean, pick: (point: Vector2) => void): void {
  const pressed = new Vector2();
  const report = (event: MouseEvent): void => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const point = new Vector2(
      (2 * (event.clientX - left)) / width - 1,
      1 - (2 * (event.clientY - top)) / height,
    );
    // A captured mouse has no position, so it picks the middle.
    if (document.pointerLockElement === canvas) pick(new Vector2());
    else if (pressed.distanceTo({ x: event.clientX, y: event.clientY }) < clickSlop) pick(point);
  };
  canvas.addEventListener('pointerdown', ({ clientX, clientY }) => pressed.set(clientX, clientY));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerup', (event) => {
    if (event.button === 2 || (event.button === 0 && isOn())) report(event);
  });
  // The click would otherwise capture the mouse.
  addEventListener('click', (event) => event.target === canvas && isOn() && event.stopPropagation(), true);
}
