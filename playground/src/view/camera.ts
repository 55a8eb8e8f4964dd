import type { Settings, Vec3 } from 'surefoot';
import type { Runner } from 'surefoot/files';
import { type CameraView, FollowCamera } from 'surefoot/full';
import { MathUtils, type PerspectiveCamera } from 'three';

/** The limits of the wheel, and the distance of a first-person character's third-person view (m). */
const zoomRange = [1.5, 25] as const;
const usualDistance = 4;

export interface Look {
  readonly yaw: number;
  readonly pitch: number;
  readonly lockOn?: Vec3 | undefined;
}

/** The library's camera, with the player's choice of distance in place of the character's setting. */
export class CameraRig {
  private readonly camera: FollowCamera;
  /** The character's `camera.distance`. */
  private setting = usualDistance;
  private zoomed: number | undefined;
  firstPerson = false;

  constructor(camera: PerspectiveCamera) {
    this.camera = new FollowCamera(camera);
  }

  /** A new character, or a new `camera.distance`, replaces the player's choice. */
  adopt(settings: Settings, isNew: boolean): void {
    const setting = settings.get('camera.distance') as number;
    if (!isNew && setting === this.setting) return;
    this.setting = setting;
    this.zoomed = undefined;
    this.firstPerson = setting === 0;
  }

  zoomBy(factor: number): void {
    this.zoomed = MathUtils.clamp((this.zoomed ?? (this.setting || usualDistance)) * factor, ...zoomRange);
  }

  /** A `dt` of Infinity puts it where it would settle. */
  follow({ character, world }: Runner, fraction: number, look: Look, dt: number): CameraView {
    const isCut = dt === Infinity;
    if (isCut) this.camera.cut();
    // With no distance given, an overlay can change it.
    const third = this.zoomed ?? (this.setting === 0 ? usualDistance : undefined);
    const distance = this.firstPerson ? 0 : third;
    return this.camera.update(character, world, isCut ? 0 : dt, fraction, { ...look, distance });
  }
}
