import { Box2, type Box3, type Camera, type Object3D, Vector2, Vector3 } from 'three';
import { Label } from './label';

/** A sign stands no farther than this from the nearest point of what it names (m). */
const reach = 3;
/** In front of a wall, so that it does not cut into it (m). */
const standOff = 1.2;
/** The gradient up to which a top is taken to be in view. */
const steepest = 0.2;

/** Over the top of a box, or in front of one whose top is out of sight. */
function anchor(box: Box3, eye: Vector3): Vector3 {
  const nearest = box.clampPoint(eye, new Vector3()).setY(0);
  const inward = box.getCenter(new Vector3()).setY(0).sub(nearest);
  const outward = eye.clone().setY(0).sub(nearest);
  const highest = eye.y + 1 + steepest * outward.length();
  if (box.max.y < highest || box.min.y > eye.y + 2 * reach) {
    return nearest.add(inward.clampLength(0, box.max.y > eye.y ? reach / 3 : reach)).setY(box.max.y + 0.15);
  }
  return nearest.add(outward.clampLength(0, standOff)).setY(Math.max(box.min.y, eye.y + 0.5));
}

/** The camera, and the figure that it follows. */
export interface Viewer {
  readonly camera: Camera;
  readonly feet: Vector3;
  readonly head: Vector3;
}

/** Half of the figure's width, with a margin (m). */
const figureRadius = 0.45;

/** Whether a label is in front of the figure, or beside it, and overlaps it on the screen. */
function coversFigure(label: Label, { camera, feet, head }: Viewer): boolean {
  const [foot, low, high] = [label.getWorldPosition(new Vector3()), feet, head].map((point) =>
    camera.worldToLocal(point.clone()),
  ) as [Vector3, Vector3, Vector3];
  if (foot.z >= 0 || foot.z < Math.min(low.z, high.z) - 2 * figureRadius) return false;
  const seen = ({ x, y, z }: Vector3, right: number, up: number): Vector2 =>
    new Vector2(x + right, y + up).divideScalar(Math.max(-z, 0.01));
  const sign = new Box2(seen(foot, -label.scale.x / 2, 0), seen(foot, label.scale.x / 2, label.scale.y));
  const corners = [low, high].flatMap((end) => [
    seen(end, -figureRadius, -0.1),
    seen(end, figureRadius, 0.1),
  ]);
  return sign.intersectsBox(new Box2().setFromPoints(corners));
}

/** The labels of a level. Of two that overlap on the screen, the nearer is shown, and none hides the figure. */
export class Signs {
  private readonly signs: { label: Label; box: Box3; parent: Object3D }[] = [];

  /** `box` is around what it names, in the parent's space. */
  add(parent: Object3D, text: string, colour: string, box: Box3): void {
    const label = new Label(text, colour);
    parent.add(label);
    this.signs.push({ label, box, parent });
  }

  update(viewer: Viewer, wanted: boolean): void {
    const eye = viewer.camera.position;
    for (const { label, box, parent } of this.signs) {
      label.position.copy(anchor(box, parent.worldToLocal(eye.clone())));
      label.viewFrom(eye);
      label.visible &&= wanted && !coversFigure(label, viewer);
    }
    // A sign is drawn larger the farther it is.
    const shown = this.signs.map(({ label }) => label).filter((label) => label.visible);
    shown.sort((a, b) => a.scale.y - b.scale.y);
    shown.forEach((label, index) => {
      label.visible = !shown.slice(0, index).some((nearer) => nearer.visible && nearer.covers(label, eye));
    });
  }
}
