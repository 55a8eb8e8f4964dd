import type { Level } from 'surefoot/files';
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  Quaternion,
  Vector3,
} from 'three';
import type { Session } from '../play/session';
import { Throng, throngSize } from '../play/throng';
import { palette } from './palette';
import type { Exhibit } from './scene';

const stridesPerSecond = 0.95;

/** Many simple walkers, in six draw calls. */
export class CrowdView extends Group implements Exhibit {
  readonly throng: Throng;
  /** The walkers' poses by the tick of the movers' clock, as far back as the timeline goes. */
  private readonly past = new Map<number, Float32Array>();
  private hz = 60;
  private readonly fixed: InstancedMesh[];
  private readonly limbs: { mesh: InstancedMesh; joint: Matrix4; swing: number }[] = [];

  constructor(level: Level) {
    super();
    this.throng = new Throng(level);
    const shirt = (i: number): string => palette.obstacles[i % palette.obstacles.length] ?? palette.player;
    this.fixed = [
      this.instances(new CapsuleGeometry(0.2, 0.36, 2, 7).scale(1, 1, 0.72).translate(0, 1.14, 0), shirt),
      this.instances(new IcosahedronGeometry(0.15, 1).translate(0, 1.65, 0), () => '#f7f4ee'),
    ];
    for (const side of [-1, 1]) {
      const leg = this.instances(
        new CapsuleGeometry(0.08, 0.72, 1, 5).translate(0, -0.42, 0),
        () => '#3a4560',
      );
      const arm = this.instances(new CapsuleGeometry(0.055, 0.5, 1, 5).translate(0, -0.27, 0), shirt);
      this.limbs.push(
        { mesh: leg, joint: new Matrix4().makeTranslation(side * 0.1, 0.86, 0), swing: side * 0.45 },
        { mesh: arm, joint: new Matrix4().makeTranslation(side * 0.26, 1.4, 0), swing: side * -0.4 },
      );
    }
  }

  private instances(geometry: BufferGeometry, colour: (index: number) => string): InstancedMesh {
    const mesh = new InstancedMesh(geometry, new MeshLambertMaterial(), throngSize);
    for (let i = 0; i < throngSize; i++) mesh.setColorAt(i, new Color(colour(i)));
    mesh.castShadow = true;
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }

  tick({ scenario, frame, frames, hz }: Session, replayed: boolean): void {
    const now = scenario.startTick + frame.tick;
    if (replayed && this.past.has(now)) return;
    this.hz = hz;
    this.throng.step(frame.position, frame.jumpCut || !this.past.has(now - 1), hz);
    this.past.set(now, this.throng.poses);
    for (const tick of this.past.keys())
      if (tick > now || tick <= now - frames.length) this.past.delete(tick);
  }

  update(seconds: number): void {
    const tick = Math.floor(seconds * this.hz + 1e-6);
    const from = this.past.get(tick) ?? this.throng.poses;
    const to = this.past.get(tick + 1) ?? from;
    const [body, limb, bend] = [new Matrix4(), new Matrix4(), new Matrix4()];
    const [start, end, rotation] = [new Vector3(), new Vector3(), new Quaternion()];
    for (let i = 0; i < throngSize; i++) {
      start.fromArray(from, 7 * i).lerp(end.fromArray(to, 7 * i), seconds * this.hz - tick);
      body.makeRotationFromQuaternion(rotation.fromArray(to, 7 * i + 3)).setPosition(start);
      for (const mesh of this.fixed) mesh.setMatrixAt(i, body);
      const stride = Math.sin(2 * Math.PI * stridesPerSecond * seconds + i);
      for (const { mesh, joint, swing } of this.limbs) {
        mesh.setMatrixAt(i, limb.multiplyMatrices(body, joint).multiply(bend.makeRotationX(swing * stride)));
      }
    }
    for (const mesh of [...this.fixed, ...this.limbs.map((each) => each.mesh)]) {
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}
