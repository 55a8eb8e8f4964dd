import { type AnimationClip, AnimationMixer, Box3, Group, LoadingManager, MathUtils, Mesh } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Avatar, blendTime, type Posture } from './figure';
import { type Act, acts, type Motion } from './motion';

/** For each act: patterns that a clip's name may match, best first, and the act to borrow from otherwise. */
const guesses: Record<Act, [RegExp[], Act?]> = {
  idle: [[/^idle(_loop)?$/, /idle/, /./]],
  walk: [[/^walk(_loop)?$/, /walk/], 'idle'],
  run: [[/jog|^run/, /run|sprint/], 'walk'],
  crouch: [[/crouch.*idle/, /crouch/], 'idle'],
  crouch_walk: [[/crouch.*(fwd|forward|walk)/], 'crouch'],
  crawl: [[/crawl|prone/], 'crouch_walk'],
  jump: [[/jump.*loop/, /jump/], 'idle'],
  fall: [[/fall/], 'jump'],
  swim: [[/swim.*(fwd|forward)/, /swim/], 'walk'],
  dive: [[/dive/], 'swim'],
  fly: [[/fly/], 'swim'],
  climb: [[/ladder|climb/], 'jump'],
  hang: [[/hang/], 'climb'],
  ledge: [[/ledge|mantle|climb.*up/], 'climb'],
  slide: [[/slide/], 'crouch'],
  roll: [[/^roll$/, /roll|dodge/], 'crouch'],
  dash: [[/dash|sprint/], 'run'],
  long_jump: [[/long.*jump/], 'jump'],
  backflip: [[/back.*flip/], 'jump'],
  side_flip: [[/side.*flip/], 'jump'],
  somersault: [[/somersault|front.*flip/], 'jump'],
  pound: [[/pound/], 'fall'],
  wall_slide: [[/wall.*slide/], 'fall'],
  knockback: [[/knock|hit/], 'idle'],
  death: [[/death|die/], 'idle'],
};

function guess(act: Act, names: readonly string[]): string {
  const [patterns, borrowed] = guesses[act];
  const found = patterns
    .map((pattern) => names.find((name) => pattern.test(name.toLowerCase())))
    .find(Boolean);
  return found ?? (borrowed ? guess(borrowed, names) : '');
}

/** How far through its clip an act is, from 0 to 1. */
function progress(motion: Motion, clip: AnimationClip): number {
  const { act, animator } = motion;
  if (act === 'ledge' || act === 'roll') return MathUtils.clamp(animator.abilityFloatData, 0, 0.999);
  if (act === 'death' || act === 'knockback') return Math.min(motion.since / clip.duration, 0.999);
  const strides = ['walk', 'run', 'crouch_walk', 'crawl', 'climb'].includes(act);
  return MathUtils.euclideanModulo(strides ? motion.cycle : motion.since / clip.duration, 1);
}

/** Whether a glTF file has a skin and clips. Anything else is left to the level reader to judge. */
export function isRigged(bytes: Uint8Array): boolean {
  try {
    const binary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
    const length = binary ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : 0;
    const json = new TextDecoder().decode(binary ? bytes.subarray(20, 20 + length) : bytes);
    const { skins, animations } = JSON.parse(json) as { skins?: unknown[]; animations?: unknown[] };
    return Boolean(skins?.length && animations?.length);
  } catch {
    return false;
  }
}

/** A rigged glTF model in place of the figure. Clips are set to a time, never played, so that it scrubs. */
export class Rigged extends Group implements Avatar {
  readonly clipNames: string[];
  /** The name of the clip for each act. */
  readonly clips: Record<Act, string>;
  private readonly mixer: AnimationMixer;
  private readonly ownHeight: number;

  private constructor(private readonly model: GLTF) {
    super();
    this.clipNames = model.animations.map((clip) => clip.name);
    this.clips = Object.fromEntries(acts.map((act) => [act, guess(act, this.clipNames)])) as Record<
      Act,
      string
    >;
    const box = new Box3().setFromObject(model.scene, true);
    this.ownHeight = box.max.y - box.min.y;
    // A glTF model faces +Z, and a character -Z.
    model.scene.rotation.y = Math.PI;
    model.scene.position.y = -box.min.y;
    model.scene.traverse((object) => {
      object.castShadow = object instanceof Mesh;
      object.frustumCulled = false;
    });
    this.mixer = new AnimationMixer(model.scene);
    this.add(model.scene);
  }

  /** `neighbour` gives the files that came with it. Nothing is ever fetched from elsewhere. */
  static async load(bytes: Uint8Array, neighbour: (path: string) => Uint8Array | undefined): Promise<Rigged> {
    const urls: string[] = [];
    const manager = new LoadingManager().setURLModifier((url) => {
      if (/^(data|blob):/.test(url)) return url;
      const file = neighbour(decodeURI(url)) ?? new Uint8Array();
      urls.push(URL.createObjectURL(new Blob([file.slice()])));
      return urls.at(-1) ?? '';
    });
    try {
      const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
      return new Rigged(await loader.parseAsync(bytes.slice().buffer, ''));
    } finally {
      for (const url of urls) URL.revokeObjectURL(url);
    }
  }

  show(from: Posture, to: Posture, fraction: number, height: number): void {
    const between = (key: 'since' | 'cycle'): number =>
      MathUtils.lerp(from.motion[key], to.motion[key], fraction);
    const same = from.motion.act === to.motion.act;
    const motion = same ? { ...to.motion, since: between('since'), cycle: between('cycle') } : to.motion;
    const share = motion.before ? Math.min(motion.since / blendTime, 1) : 1;
    for (const clip of this.model.animations) this.mixer.existingAction(clip)?.setEffectiveWeight(0);
    if (motion.before) this.mix(motion.before, 1 - share);
    this.mix(motion, share);
    this.mixer.update(0);
    this.scale.setScalar(height / this.ownHeight);
  }

  private mix(motion: Motion, weight: number): void {
    const clip = this.model.animations.find(({ name }) => name === this.clips[motion.act]);
    if (!clip) return;
    const known = this.mixer.existingAction(clip)?.getEffectiveWeight() ?? 0;
    const action = this.mixer.clipAction(clip).play();
    action.time = clip.duration > 0 ? progress(motion, clip) * clip.duration : 0;
    action.setEffectiveWeight(known + weight);
  }
}
