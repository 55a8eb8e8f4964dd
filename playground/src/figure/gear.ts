import type { BodyPose } from 'surefoot/full';
import {
  BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  Vector3,
} from 'three';
import { type Moment, vector, worldUp } from '../play/frame';
import { palette } from '../view/palette';

/** A delta wing, with its middle at the origin. */
function wingGeometry(): BufferGeometry {
  const [nose, keel] = [new Vector3(0, 0.1, -0.9), new Vector3(0, 0.22, 0.45)];
  const halves = [-1, 1].flatMap((side) => [nose, keel, new Vector3(1.5 * side, -0.12, 0.65)]);
  const geometry = new BufferGeometry().setFromPoints(halves);
  geometry.computeVertexNormals();
  return geometry;
}

export const handsOf = ({ leftHand, rightHand }: BodyPose): Vector3 =>
  vector(leftHand.pose.position).lerp(vector(rightHand.pose.position), 0.5);

/** What the character holds: a glider, or a rope that is no part of the level. */
export class Gear extends Group {
  private readonly wing = new Mesh(
    wingGeometry(),
    new MeshLambertMaterial({ color: palette.goal, emissive: palette.sheen, side: DoubleSide }),
  );
  private readonly rope = new Mesh(
    new CylinderGeometry(0.025, 0.025, 1, 8).translate(0, 0.5, 0),
    new MeshLambertMaterial({ color: palette.zones.rope }),
  );

  constructor() {
    super();
    this.wing.castShadow = true;
    this.add(this.wing, this.rope);
  }

  /** `anchor` is the far end of the rope, if one is to be drawn. */
  update(pose: BodyPose, moment: Moment, anchor: Vector3 | undefined): void {
    for (const part of this.children) part.position.copy(handsOf(pose));
    this.wing.visible = pose.state === 'glide';
    this.wing.quaternion.copy(moment.rotation);
    this.rope.visible = anchor !== undefined;
    if (!anchor) return;
    const way = anchor.clone().sub(this.rope.position);
    this.rope.scale.y = way.length();
    this.rope.quaternion.setFromUnitVectors(worldUp, way.normalize());
  }
}
