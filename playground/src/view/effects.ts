import {
  Color,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { type Frame, vector } from '../play/frame';
import { type Dice, dice } from './noise';
import { palette } from './palette';
import { ripples } from './water';

/** No effect lasts longer than this (s). */
const longest = 2;
const capacity = 256;
/** A slower landing raises no dust (m/s). */
const softLanding = 3;
/** The time between the rings around a swimmer (s). */
const wakeInterval = 0.4;

/** A burst of particles. Each pair is a range, from which every particle has its own value. */
interface Burst {
  readonly count: number;
  readonly colours: readonly string[];
  readonly outward: readonly [number, number];
  readonly upward: readonly [number, number];
  readonly size: readonly [number, number];
  readonly life: readonly [number, number];
  readonly gravity: number;
  readonly drag: number;
}

const bursts = {
  dust: {
    count: 18,
    colours: ['#f4eee2', '#e2d9c8'],
    outward: [1.6, 3.4],
    upward: [0.2, 1.1],
    size: [0.05, 0.12],
    life: [0.35, 0.65],
    gravity: 0,
    drag: 5,
  },
  splash: {
    count: 46,
    colours: ['#ffffff', '#c9efff'],
    outward: [0.4, 2],
    upward: [2, 5.5],
    size: [0.03, 0.08],
    life: [0.5, 1],
    gravity: 11,
    drag: 0.5,
  },
  confetti: {
    count: 110,
    colours: palette.obstacles,
    outward: [0.5, 5],
    upward: [5, 11],
    size: [0.035, 0.06],
    life: [1.3, longest],
    gravity: 3,
    drag: 2.5,
  },
} satisfies Record<string, Burst>;

/** The height of the water's surface over or under a point, if there is water there. */
export type SurfaceAt = (point: Vector3) => number | undefined;

/** Dust, splashes, ripples and confetti. They follow from the recent frames alone, so the timeline rewinds them too. */
export class Effects extends InstancedMesh {
  /** The bursts that are in view. */
  showing: (keyof typeof bursts)[] = [];
  /** How many rings are spreading on the water. */
  rings = 0;

  constructor() {
    super(
      new IcosahedronGeometry(1, 1),
      new MeshBasicMaterial({ transparent: true, opacity: 0.85 }),
      capacity,
    );
    this.setColorAt(0, new Color());
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  /** `now` is the moment to show, in ticks. */
  update(frames: readonly Frame[], now: number, hz: number, surfaceAt: SurfaceAt): void {
    this.count = this.rings = 0;
    this.showing = [];
    const newest = Math.ceil(now) - (frames[0]?.tick ?? 0);
    for (let index = newest; index > Math.max(0, newest - longest * hz); index--) {
      const [before, frame] = [frames[index - 1], frames[index]];
      if (before && frame)
        this.addFor(before, frame, Math.max(now - frame.tick, 0) / hz, hz, surfaceAt(frame.position));
    }
    ripples[this.rings]?.setW(0);
    this.visible = this.count > 0;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  private addFor(before: Frame, frame: Frame, age: number, hz: number, surface = -Infinity): void {
    const { position, impact, fate, tick } = frame;
    const onSurface = position.clone().setY(surface);
    const isWet = position.y < surface;
    if (impact > softLanding && !isWet)
      this.burst('dust', frame, position, age, MathUtils.clamp(impact / 7, 0.6, 1.6));
    if (fate.notice?.isGood && fate.notice.tick === tick) this.burst('confetti', frame, position, age, 1);
    if (isWet && before.position.y >= surface && !frame.jumpCut) {
      const force = MathUtils.clamp(((before.position.y - position.y) * hz) / 5, 0.3, 1.4);
      this.burst('splash', frame, onSurface, age, force);
      ripples[this.rings++]?.set(position.x, position.z, age, 1.5 * force);
    } else if (
      isWet &&
      position.y + frame.hull.height > surface &&
      tick % Math.round(wakeInterval * hz) === 0
    ) {
      ripples[this.rings++]?.set(position.x, position.z, age, frame.speed > 0.5 ? 0.8 : 0.3);
    }
  }

  private burst(kind: keyof typeof bursts, frame: Frame, from: Vector3, age: number, force: number): void {
    const burst: Burst = bursts[kind];
    if (age >= burst.life[1]) return;
    this.showing.push(kind);
    const roll = dice(frame.tick);
    const origin = from.clone().addScaledVector(vector(frame.groundVelocity), age);
    const [matrix, colour] = [new Matrix4(), new Color()];
    for (let i = 0; i < burst.count && this.count < capacity; i++) {
      const { offset, size } = particle(burst, roll, age, force);
      matrix.makeScale(size, size, size).setPosition(offset.applyQuaternion(frame.upright).add(origin));
      this.setMatrixAt(this.count, matrix);
      this.setColorAt(this.count++, colour.set(burst.colours[i % burst.colours.length] ?? ''));
    }
  }
}

function particle(burst: Burst, roll: Dice, age: number, force: number): { offset: Vector3; size: number } {
  const travel = (force * (1 - Math.exp(-burst.drag * age))) / burst.drag;
  const height = roll(...burst.upward) * travel - (burst.gravity * age * age) / 2;
  const offset = new Vector3().setFromCylindricalCoords(
    0.2 + roll(...burst.outward) * travel,
    roll(0, 2 * Math.PI),
    height + 0.04,
  );
  const spent = Math.min(age / roll(...burst.life), 1);
  return { offset, size: roll(...burst.size) * Math.sqrt(force) * (1 - spent * spent) };
}
