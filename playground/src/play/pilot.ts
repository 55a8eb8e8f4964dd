import type { Vec3 } from 'surefoot';
import type { PlayerInput } from 'surefoot/files';
import { MathUtils } from 'three';
import type { Sample } from '../input/controls';
import type { Look } from '../view/camera';
import { type Frame, type Moment, vector } from './frame';

const steepest = 89;
/** How far away a target can be locked on to (m). */
const lockRange = 30;
const wrap = (degrees: number): number => MathUtils.euclideanModulo(degrees + 180, 360) - 180;
/** Finer than a hand can tell, and it keeps a saved run readable. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/**
 * Turns what the player holds into the input of a tick. The camera turns with the mouse at once, at any display
 * rate, and the character is told at its next tick.
 */
export class Pilot {
  lockOn: Vec3 | undefined;
  /** Looking that no tick has been told of yet (degrees). */
  private turn = 0;
  private tilt = 0;
  /** The character's part of the last look. */
  private yaw = 0;

  add({ turn, tilt }: Pick<Sample, 'turn' | 'tilt'>, frame: Frame): void {
    const { pitch } = frame.animator;
    this.turn += turn;
    this.tilt = MathUtils.clamp(pitch + this.tilt + tilt, -steepest, steepest) - pitch;
  }

  reset(): void {
    this.turn = this.tilt = 0;
    this.lockOn = undefined;
  }

  input({ move, buttons }: Pick<PlayerInput, 'move' | 'buttons'>, frame: Frame): PlayerInput {
    const input = {
      move: { right: rounded(move?.right ?? 0), forward: rounded(move?.forward ?? 0) },
      buttons,
      lockOn: this.lockOn,
      // Left out, the view turns with a mover.
      yaw: this.turn === 0 ? undefined : rounded(wrap(frame.viewYaw + this.turn)),
      pitch: this.tilt === 0 ? undefined : rounded(frame.animator.pitch + this.tilt),
    };
    this.turn = this.tilt = 0;
    return input;
  }

  /** A script turns the view in one tick, so while one plays the camera eases after it over `dt`. */
  look({ from, to, fraction }: Moment, replaying: boolean, dt: number): Look {
    const start = replaying ? from.viewYaw : (to.input?.yaw ?? from.viewYaw);
    const yaw = start + wrap(to.viewYaw - start) * fraction;
    this.yaw = to.input ? yaw : this.yaw + wrap(yaw - this.yaw) * (1 - Math.exp(-8 * dt));
    const pitch = MathUtils.lerp(from.animator.pitch, to.animator.pitch, replaying ? fraction : 1);
    const lockOn = replaying ? undefined : this.lockOn;
    return { yaw: this.yaw + this.turn, pitch: pitch + this.tilt, lockOn };
  }

  /** Takes over the turn that the camera made toward its target, so that the stick stays relative to the view. */
  follow(asked: Look, shown: Look, frame: Frame): void {
    this.add({ turn: wrap(shown.yaw - asked.yaw), tilt: shown.pitch - asked.pitch }, frame);
  }

  /** Locks on to the nearest of the targets that lies ahead, or lets go. It returns false if there is none. */
  toggleLock(targets: readonly Vec3[], { position, viewYaw }: Frame): boolean {
    const angle = MathUtils.degToRad(viewYaw);
    const ahead = { x: -Math.sin(angle), y: 0, z: -Math.cos(angle) };
    const [nearest] = targets
      .filter(
        (target) => vector(target).sub(position).dot(ahead) > 0 && position.distanceTo(target) < lockRange,
      )
      .sort((a, b) => position.distanceTo(a) - position.distanceTo(b));
    const wasLocked = this.lockOn !== undefined;
    this.lockOn = wasLocked ? undefined : nearest;
    return wasLocked || nearest !== undefined;
  }
}
