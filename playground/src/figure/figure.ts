import { Group, MathUtils, Vector3 } from 'three';
import * as air from './air-poses';
import { Body } from './body';
import * as ground from './ground-poses';
import type { Act, Motion } from './motion';
import { modelHeight, type Pose } from './pose';
import * as wall from './wall-poses';

/** How long one act takes to give way to the next (s). */
export const blendTime = 0.14;

const poses: Record<Act, (motion: Motion, ledge: Vector3) => Pose> = {
  idle: ground.gait,
  walk: ground.gait,
  run: ground.gait,
  crouch: ground.gait,
  crouch_walk: ground.gait,
  crawl: ground.crawl,
  slide: ground.slide,
  knockback: ground.knockback,
  death: ground.death,
  jump: air.airborne,
  fall: air.airborne,
  swim: (motion) => air.swim(motion, 1.2),
  dive: (motion) => air.swim(motion, 0.9),
  fly: air.fly,
  roll: air.roll,
  dash: () => air.lunge(false),
  long_jump: () => air.lunge(true),
  backflip: (motion) => air.flip(motion, air.backwards, 0.75),
  side_flip: (motion) => air.flip(motion, air.sideways, 0.75),
  somersault: (motion) => air.flip(motion, air.forwards, 0.8),
  pound: (motion) => (motion.since < 0.3 ? air.flip(motion, air.forwards, 0.3) : air.tucked()),
  climb: wall.climb,
  hang: wall.hang,
  ledge: (_, ledge) => wall.ledgeClimb(ledge),
  wall_slide: wall.wallSlide,
};

/** What a figure is posed from in one tick. */
export interface Posture {
  readonly motion: Motion;
  /** The ledge that was last found, in the character's own space. */
  readonly ledge: Vector3;
}

function poseOf(motion: Motion, ledge: Vector3): Pose {
  const pose = poses[motion.act](motion, ledge);
  const { before } = motion;
  if (!before || motion.since >= blendTime) return pose;
  // A gait goes on while it fades, so that the feet do not falter between a walk and a run.
  const fading =
    poses[before.act] === ground.gait ? { ...before, cycle: motion.cycle, speed: motion.speed } : before;
  return poseOf(fading, ledge).blend(pose, MathUtils.smoothstep(motion.since, 0, blendTime));
}

/** Whatever stands in for a character on the screen. */
export interface Avatar extends Group {
  /** Takes the pose a fraction of the way from one tick to the next. `height` is its standing height. */
  show(from: Posture, to: Posture, fraction: number, height: number): void;
}

/** The built-in avatar. */
export class Figure extends Group implements Avatar {
  private readonly body: Body;

  constructor(colour: string) {
    super();
    this.body = new Body(colour);
    this.add(this.body);
  }

  show(from: Posture, to: Posture, fraction: number, height: number): void {
    const scale = height / modelHeight;
    const scaled = ({ motion, ledge }: Posture): Pose => poseOf(motion, ledge.clone().divideScalar(scale));
    const pose = scaled(from).blend(scaled(to), fraction);
    this.scale.setScalar(scale);
    this.body.take(pose);
    const middle = new Vector3(0, pose.hips.y + 0.15, 0);
    this.body.quaternion.copy(pose.flip);
    this.body.position.copy(middle).sub(middle.clone().applyQuaternion(pose.flip));
  }

  /** In the world. */
  hands(): Vector3[] {
    return this.body.arms.map((arm) => arm.end.getWorldPosition(new Vector3()));
  }
}
