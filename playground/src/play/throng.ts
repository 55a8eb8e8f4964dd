import { Crowd, Settings, Shape, type Vec3, type World } from 'surefoot';
import type { Level } from 'surefoot/files';
import { MathUtils } from 'three';

export const throngSize = 1000;
/** The part of the square in scenes/movers.toml where they start, and toward which they turn (m). */
const square = { x: 26, near: -16, far: -57 };
const columns = 40;
/** How often each picks a new way (s). */
const whim = 4;
const upright = { x: 0, y: 0, z: 0, w: 1 };

/**
 * A crowd that wanders. The player is not a member, so that a saved run does not depend on it: in the crowd's
 * own copy of the world the player is a moving capsule, which pushes its way through.
 */
export class Throng {
  private readonly crowd = new Crowd();
  private readonly world: World;
  private readonly ids: number[];
  private readonly player: number;
  private ticks = 0;
  /** As `Crowd.poses` gives them. */
  poses: Float32Array;

  constructor(level: Level) {
    this.world = level.createWorld();
    this.player = this.world.add(Shape.capsule(0.45, 1.8), {
      standable: false,
      position: { x: 0, y: 100, z: 0 },
    });
    const walker = Settings.preset()
      .with({ 'movement.speed': 1.5, 'movement.facing': 'travel', 'motor.respawn': true })
      .compile();
    for (let i = 0; i < throngSize; i++) {
      const x =
        MathUtils.lerp(-square.x, square.x, (i % columns) / (columns - 1)) + MathUtils.seededRandom(i) * 0.6;
      const z = MathUtils.lerp(square.near, square.far, i / throngSize) + MathUtils.seededRandom() * 0.8;
      const ground = this.world.ray({ x, y: 1.5, z }, { x: 0, y: -2, z: 0 });
      this.crowd.add(walker, { x, y: ground?.point.y ?? 0, z }, MathUtils.seededRandom() * 360);
    }
    this.ids = this.crowd.ids();
    this.poses = Float32Array.from(this.crowd.poses());
    this.ids.forEach((_, index) => {
      this.steer(index);
    });
  }

  private steer(index: number): void {
    const [x = 0, , z = 0] = this.poses.subarray(7 * index);
    const toX = MathUtils.lerp(-square.x, square.x, MathUtils.seededRandom());
    const toZ = MathUtils.lerp(square.near, square.far, MathUtils.seededRandom());
    // Those inside go any way, or all would gather in the middle.
    const inside = Math.abs(x) < square.x - 2 && z < square.near - 2 && z > square.far + 2;
    const yaw = inside ? MathUtils.seededRandom() * 360 : MathUtils.radToDeg(Math.atan2(x - toX, z - toZ));
    this.crowd.setInput(this.ids[index] ?? 0, { move: { forward: 1 }, yaw });
  }

  step(player: Vec3, cut: boolean, hz: number): void {
    const period = Math.round(whim * hz);
    for (let index = this.ticks++ % period; index < throngSize; index += period) this.steer(index);
    const pose = { position: { ...player, y: player.y + 0.9 }, rotation: upright };
    this.world.beginTick();
    if (cut) this.world.teleport(this.player, pose);
    else this.world.move(this.player, pose);
    this.crowd.step(this.world, 1 / hz);
    this.poses = Float32Array.from(this.crowd.poses());
  }
}
