// Animates a rigged three.js model.
import type { Character } from '../character.js';
import { clipRole } from '../wasm/api.g.js';
import { checkKeys, number } from '../wasm/members.js';
import { SurefootError } from '../wasm/runtime.js';
import type { World } from '../world.js';
import type { BodyPose } from './pose.js';
import { type ClipRole, findClips, Rig } from './rig.js';
import { fadeMaterials } from './three-fade.js';
import { type ThreeClip, type ThreeNode, ThreeSkeleton } from './three-skeleton.js';

/** What `GLTFLoader` gives, or an object with its clips, as `FBXLoader` gives. It must be in its bind pose. */
export type ThreeModel<Root extends ThreeNode> = { readonly animations?: readonly ThreeClip[] } & (
  { readonly scene: Root } | Root
);

/** A clip, the name of one of the model's clips, or `null` for none. */
export type ClipChoice = ThreeClip | string | null;

export interface ModelOptions {
  /** Replaces the clips that are found by name. */
  readonly clips?: Readonly<Partial<Record<ClipRole, ClipChoice>>>;
  /** Common names for bones that have others, such as `{ Bone012: 'LeftHand' }`. */
  readonly bones?: Readonly<Record<string, string>>;
  /** The metres for each unit of the model. Without it, a humanoid or a quadruped is fitted to the hull. */
  readonly scale?: number;
  /** A three.js `AnimationMixer` that plays the game's own clips. `update` advances it, and plays no others. */
  readonly mixer?: { update(seconds: number): unknown };
}

/** A three.js model that shows a character. `animateModel` makes one. */
export class AnimatedModel<Root extends ThreeNode = ThreeNode> {
  /** Add it to the scene itself, or to a group that is not moved, turned or scaled. */
  readonly object: Root;
  readonly #animations: readonly ThreeClip[];
  readonly #options: ModelOptions;
  readonly #skeleton: ThreeSkeleton;
  readonly #solved: Float32Array;
  /** The pose that the game's mixer last gave. */
  readonly #mixed: Float32Array;
  #rig: Rig;
  #clips: Partial<Record<ClipRole, ThreeClip>> = {};
  #warnings: string[] = [];
  #fade = 0;

  /** @internal */
  constructor(model: ThreeModel<Root>, options: ModelOptions) {
    checkKeys(options, "a model's options", ['clips', 'bones', 'scale', 'mixer']);
    const root = (model as { scene?: Root } | undefined)?.scene ?? (model as Root | undefined);
    if (!root?.children) throw new TypeError('a loaded glTF or a three.js Object3D is needed here');
    this.object = root;
    this.#animations = model.animations ?? [];
    this.#options = options;
    this.#skeleton = new ThreeSkeleton(root, options.bones ?? {});
    this.#solved = this.#skeleton.rest.slice();
    this.#mixed = this.#skeleton.rest.slice();
    const found = options.mixer ? {} : findClips(this.#animations.map(({ name }) => name));
    const named = Object.entries<number>(found).map(([role, i]) => [role, this.#animations[i]] as const);
    this.#rig = this.#build({ ...Object.fromEntries(named), ...options.clips });
  }

  #clipFor(choice: ClipChoice | undefined): ThreeClip | undefined {
    if (typeof choice !== 'string') return choice ?? undefined;
    const clip = this.#animations.find(({ name }) => name === choice);
    if (clip) return clip;
    const names = this.#animations.map(({ name }) => name).join(', ');
    throw new SurefootError(`the model has no clip named "${choice}"; it has ${names || 'none'}`);
  }

  #build(choices: NonNullable<ModelOptions['clips']>): Rig {
    const chosen = (Object.entries(choices) as [ClipRole, ClipChoice][]).map(
      ([role, choice]) => [clipRole.word(clipRole.number(role)), this.#clipFor(choice)] as const,
    );
    const rig = new Rig(this.#skeleton.bones, this.#options.scale);
    this.#clips = {};
    this.#warnings = [...this.#skeleton.warnings];
    if (rig.missingBone && !rig.isQuadruped) {
      this.#warnings.push(
        `The model has no usable bone for the ${rig.missingBone}, so it only plays its clips.`,
      );
    }
    for (const [role, clip] of chosen) {
      if (!clip) continue;
      try {
        // A clip of one key is a still pose, which three.js gives no length.
        rig.setClip(role, clip.duration || 1, this.#skeleton.sample(clip));
        this.#clips[role] = clip;
      } catch (error) {
        if (!(error instanceof SurefootError)) throw error;
        this.#warnings.push(`The clip "${clip.name}" is not used for ${role}: ${error.message}.`);
      }
    }
    return rig;
  }

  /** The clip that plays in each role. A role that has none is posed by IK. */
  get clips(): Readonly<Partial<Record<ClipRole, ThreeClip>>> {
    return this.#clips;
  }

  get isHumanoid(): boolean {
    return this.#rig.missingBone === undefined;
  }

  /** A quadruped's feet are placed if the character is a long body. A model that is neither only plays its clips. */
  get isQuadruped(): boolean {
    return this.#rig.isQuadruped;
  }

  /** What in the model could not be used, as sentences. */
  get warnings(): readonly string[] {
    return this.#warnings;
  }

  /** Replaces the clips of some roles. */
  setClips(choices: NonNullable<ModelOptions['clips']>): void {
    const rig = this.#build({ ...this.#clips, ...choices });
    this.#rig.dispose();
    this.#rig = rig;
  }

  /** Poses and places the model. Call it once a frame, after the ticks. The next call overwrites the result. */
  update(character: Character, world: World, seconds: number, fraction: number): BodyPose {
    const { mixer } = this.#options;
    if (mixer) {
      // A mixer writes only the values that have changed, so the last frame's IK is undone first.
      this.#skeleton.write(this.#mixed);
      mixer.update(number(seconds, 'seconds'));
      this.#skeleton.read(this.#mixed);
    }
    const pose = this.#rig.update(character, world, seconds, fraction, mixer && this.#mixed);
    this.#skeleton.write(this.#rig.bones(this.#solved));
    this.#rig.modelPose(this.object);
    this.object.scale.setScalar(this.#rig.modelScale);
    return pose;
  }

  /** From 0 (opaque) to 1 (hidden), as a camera's view gives it. It changes materials that a clone may share. */
  get fade(): number {
    return this.#fade;
  }
  set fade(fade: number) {
    if (number(fade, 'fade') === this.#fade) return;
    this.#fade = fade;
    this.object.visible = fade < 1;
    fadeMaterials(this.object, fade < 1 ? fade : 0);
  }

  /** Releases every lock and blend. A teleport or a respawn does this too. */
  cut(): void {
    this.#rig.cut();
  }

  /** Frees the rig, and returns the bones to their bind pose. The three.js objects are the game's to dispose of. */
  dispose(): void {
    this.#rig.dispose();
    this.#skeleton.write(this.#skeleton.rest);
  }
}

/** Finds a model's bones and clips by their common names, so that `update` can show a character with it. */
export const animateModel = <Root extends ThreeNode>(
  model: ThreeModel<Root>,
  options: ModelOptions = {},
): AnimatedModel<Root> => new AnimatedModel(model, options);
