import { Character } from '../character.js';
import { readPose } from '../results.js';
import type { Quat, Vec3, Writable } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api } from '../wasm/runtime.js';
import { blank, check, result } from '../wasm/scratch.js';
import { World } from '../world.js';

export interface CameraInput {
  /** The player's view. The default is the view of the last tick. */
  readonly yaw?: number | undefined;
  readonly pitch?: number | undefined;
  /** A point to keep in view. Pass the resulting `yaw` and `pitch` to the next tick. */
  readonly lockOn?: Vec3 | undefined;
  /** Replaces `camera.distance`. 0 is first person. */
  readonly distance?: number | undefined;
  /** The viewport's width over its height. The default is 16/9. */
  readonly aspect?: number | undefined;
  /** The distance that the game would like. The default is 0.1 m. */
  readonly nearPlane?: number | undefined;
}

export type CameraView = Readonly<c.CameraView>;

/** A three.js `PerspectiveCamera`. */
export interface ThreeCamera {
  readonly position: Writable<Vec3>;
  readonly quaternion: Writable<Quat>;
  readonly aspect: number;
  fov: number;
  near: number;
  updateProjectionMatrix(): void;
}

const inputKeys = ['yaw', 'pitch', 'lockOn', 'distance', 'aspect', 'nearPlane'];
const noInput: CameraInput = {};

function cameraInputAt(input: CameraInput, aspect: number): number {
  m.checkKeys(input, "a camera's input", inputKeys);
  const at = blank(c.cameraInputLayout);
  m.writeF64(at + c.cameraInputLayout.aspect, aspect, 'aspect');
  const given =
    (input.yaw == null ? 0 : c.cameraFlag.yaw) |
    (input.pitch == null ? 0 : c.cameraFlag.pitch) |
    (input.lockOn == null ? 0 : c.cameraFlag.lockOn) |
    (input.distance == null ? 0 : c.cameraFlag.distance);
  m.writeU32(at + c.cameraInputLayout.given, given, 'given');
  return c.writeCameraInput(at, input);
}

/** A first-person, third-person and lock-on camera, set by the character's `camera` settings. */
export class FollowCamera extends Handle {
  readonly #camera: ThreeCamera | undefined;
  #view: c.CameraView | undefined;

  /** Each update reads the `aspect` of a three.js camera, and sets its pose, `fov` and `near`. */
  constructor(camera?: ThreeCamera) {
    if (camera && typeof (camera as Partial<ThreeCamera>).fov !== 'number') {
      throw new TypeError('a three.js PerspectiveCamera is needed here');
    }
    super('sf_camera_destroy', created(api.sf_camera_create));
    this.#camera = camera;
  }

  /** Call it once a frame, after the ticks. The next call overwrites the result. */
  update(character: Character, world: World, seconds: number, fraction: number, input = noInput): CameraView {
    const camera = this.#camera;
    const at = result(c.cameraViewLayout.sizeof);
    // A canvas that has no size yet gives an aspect that is not finite.
    const aspect = camera && Number.isFinite(camera.aspect) ? camera.aspect : 0;
    check(
      api.sf_camera_update(
        this.address,
        addressOf(Character, character),
        addressOf(World, world),
        m.number(seconds, 'seconds'),
        m.number(fraction, 'the fraction'),
        cameraInputAt(input, aspect),
        at,
      ),
    );
    const view = (this.#view = c.readCameraView(at, this.#view));
    if (camera) {
      readPose(at + c.cameraViewLayout.pose, camera);
      camera.fov = view.fov;
      camera.near = view.nearPlane;
      camera.updateProjectionMatrix();
    }
    return view;
  }

  /** Makes the next update jump to where the camera would settle. A teleport or a respawn does this too. */
  cut(): void {
    check(api.sf_camera_cut(this.address));
  }
}
