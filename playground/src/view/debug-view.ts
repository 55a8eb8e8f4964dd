import type { DebugShape, Hull, Vec3 } from 'surefoot';
import {
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  OctahedronGeometry,
  type Quaternion,
  Vector3,
} from 'three';
import { type Frame, type Moment, vector } from '../play/frame';
import { Lines } from './lines';

export const colours: Record<DebugShape['colour'], string> = {
  white: '#ffffff',
  green: '#12d658',
  red: '#ff2a2a',
  yellow: '#ffe100',
  magenta: '#ff2df0',
  orange: '#ff8a00',
  blue: '#2b7bff',
};
const hullColour = '#16c5f0';

/** What can be switched on and off in the scene. */
export interface Shown {
  hull: boolean;
  normal: boolean;
  probes: boolean;
  marker: boolean;
  path: boolean;
  labels: boolean;
}

/** The hull, the ground's normal, the probes and the hit marker. */
export class DebugView extends Group {
  private readonly thin = new Lines(1.3, 0);
  private readonly thick = new Lines(3, 0.3);
  private readonly marker = new Mesh(
    new OctahedronGeometry(0.08),
    new MeshBasicMaterial({ color: '#ff2a6d' }),
  );

  constructor() {
    super();
    this.add(this.thin, this.thick, this.marker);
  }

  /** A long body is drawn as its two ends, and the lines along its back and its belly. */
  private hull(hull: Hull, feet: Vec3, rotation: Quaternion, frame: Frame, colour: string): void {
    const { hullLength, bodyPitch } = frame.longBody;
    if (hullLength === 0) {
      this.thin.hull(hull, feet, frame.upright, colour);
      return;
    }
    const half = hullLength / 2 - hull.radius;
    const rise = half * Math.tan(MathUtils.degToRad(bodyPitch));
    const at = (end: number, height: number): Vector3 =>
      new Vector3(0, rise * end + height, -half * end).applyQuaternion(rotation).add(feet);
    for (const end of [-1, 1]) this.thin.hull(hull, at(end, 0), rotation, colour);
    for (const height of [hull.radius, hull.height]) this.thin.line(at(-1, height), at(1, height), colour);
  }

  /** Adds one character's hull and ground to the next `finish`. */
  outline(moment: Moment, shown: Pick<Shown, 'hull' | 'normal'>): void {
    const { hull, ground, position } = moment.to;
    if (shown.hull) this.hull(hull, moment.position, moment.rotation, moment.to, hullColour);
    if (shown.normal && ground.found) {
      const foot = vector(ground.point).sub(position).add(moment.position);
      const tip = foot.clone().addScaledVector(vector(ground.normal), 0.6);
      this.thick.line(foot, tip, ground.walkable ? colours.blue : colours.red);
    }
  }

  /** `probed` is the latest frame that has probes to show, if one is recent. */
  finish(frame: Frame, probed: Frame | undefined, shown: Shown): void {
    for (const shape of (shown.probes && probed?.probes) || []) {
      const colour = colours[shape.colour];
      if (shape.form === 'line') this.thick.line(shape.from, shape.to, colour);
      else if (shape.form === 'point') this.thick.cross(shape.from, 0.06, colour);
      else if (shape.hull.radius === frame.hull.radius)
        this.hull(shape.hull, shape.from, frame.rotation, frame, colour);
      else this.thin.hull(shape.hull, shape.from, frame.upright, colour);
    }
    if (shown.marker && frame.input?.lockOn) this.thick.cross(frame.input.lockOn, 0.4, colours.red);
    const hit = frame.hit ?? probed?.hit;
    this.marker.visible = shown.marker && hit !== undefined;
    if (hit) this.marker.position.copy(hit);
    this.thin.flush();
    this.thick.flush();
  }
}
