// Reads the skeleton and the clips of a three.js model, by duck typing.
import type { Quat, Vec3 } from '../types.js';
import { transformFloats } from '../wasm/api.g.js';
import { SurefootError } from '../wasm/runtime.js';
import type { Bone } from './rig.js';

interface Numbers {
  fromArray(array: ArrayLike<number>, offset: number): unknown;
}

/** A three.js `Object3D`. */
export interface ThreeNode {
  readonly name: string;
  readonly uuid: string;
  readonly isBone?: boolean;
  readonly userData: Readonly<Record<string, unknown>>;
  readonly children: readonly ThreeNode[];
  readonly position: Vec3 & Numbers;
  readonly quaternion: Quat & Numbers;
  readonly scale: Vec3 & { setScalar(scale: number): unknown };
  visible: boolean;
}

/** A three.js `AnimationClip`. */
export interface ThreeClip {
  readonly name: string;
  readonly duration: number;
  readonly tracks: readonly { readonly name: string }[];
}

interface Track {
  readonly name: string;
  createInterpolant(): { evaluate(time: number): ArrayLike<number> };
}

const samplesPerSecond = 30;
const maxSamples = 4096;
/** A node whose scales along its axes differ by more than this fraction is not uniformly scaled. */
const scaleTolerance = 0.01;

const holdsBone = (node: ThreeNode): boolean => node.isBone === true || node.children.some(holdsBone);

/** The loaders remove separators from names, such as the dot in "thigh.l", and keep the original here. */
function fullName({ name, userData }: ThreeNode): string {
  const original = userData.name ?? userData.originalName;
  return typeof original === 'string' ? original : name;
}

/** The nodes of a model that a rig moves: its bones and their ancestors, or every node if it has no bones. */
export class ThreeSkeleton {
  readonly nodes: ThreeNode[] = [];
  readonly bones: Bone[] = [];
  readonly warnings: string[] = [];
  /** The transforms that the nodes had at the start. */
  readonly rest: Float32Array;

  /** `names` gives other names to some nodes. */
  constructor(root: ThreeNode, names: Readonly<Record<string, string>>) {
    const isSkinned = holdsBone(root);
    const renamed = new Map(Object.entries(names));
    const visit = (node: ThreeNode, parent: number): void => {
      if (isSkinned && !holdsBone(node)) return;
      const index = this.#add(node, renamed.get(node.name) ?? fullName(node), parent);
      for (const child of node.children) visit(child, index);
    };
    for (const child of root.children) visit(child, -1);
    for (const name of renamed.keys()) {
      if (!this.nodes.some((node) => node.name === name)) {
        throw new SurefootError(`the model has no bone named "${name}"`);
      }
    }
    this.rest = this.read(new Float32Array(transformFloats * this.nodes.length));
  }

  #add(node: ThreeNode, name: string, parent: number): number {
    const { position: p, quaternion: q, scale: s } = node;
    const scale = Math.cbrt(s.x * s.y * s.z);
    if (!(scale > 0)) throw new SurefootError(`the bone "${name}" is mirrored, or has a scale of 0`);
    const isUniform = [s.x, s.y, s.z].every((part) => Math.abs(part / scale - 1) <= scaleTolerance);
    if (!isUniform && node.children.length > 0) {
      this.warnings.push(`The bone "${name}" has a non-uniform scale, so the limbs may miss their targets.`);
    }
    const rest = { position: { x: p.x, y: p.y, z: p.z }, rotation: { x: q.x, y: q.y, z: q.z, w: q.w } };
    this.bones.push({ name, parent, rest, scale });
    return this.nodes.push(node) - 1;
  }

  read(out: Float32Array): Float32Array {
    for (let i = 0, at = 0; i < this.nodes.length; i++) {
      const { position: p, quaternion: q } = this.nodes[i] as ThreeNode;
      out[at++] = p.x;
      out[at++] = p.y;
      out[at++] = p.z;
      out[at++] = q.x;
      out[at++] = q.y;
      out[at++] = q.z;
      out[at++] = q.w;
    }
    return out;
  }

  write(transforms: Float32Array): void {
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i] as ThreeNode;
      node.position.fromArray(transforms, transformFloats * i);
      node.quaternion.fromArray(transforms, transformFloats * i + 3);
    }
  }

  /** Where a track's values go in an array of transforms, or `undefined` if it moves no bone. */
  #offsetOf(track: string): number | undefined {
    const [, bone, node, property] = /^(?:.*\.bones\[(.+)\]|(.+))\.(position|quaternion)$/.exec(track) ?? [];
    const target = bone ?? node;
    const index = this.nodes.findIndex(({ name, uuid }) => name === target || uuid === target);
    return index < 0 ? undefined : transformFloats * index + (property === 'position' ? 0 : 3);
  }

  /** A clip's transforms at even times, with both ends. A bone that has no track keeps its rest transform. */
  sample(clip: ThreeClip): Float32Array {
    const count = Math.min(Math.max(Math.round(clip.duration * samplesPerSecond), 1) + 1, maxSamples);
    const stride = this.rest.length;
    const frames = new Float32Array(count * stride);
    for (let i = 0; i < count; i++) frames.set(this.rest, i * stride);
    let moved = false;
    for (const track of clip.tracks as readonly Track[]) {
      const offset = this.#offsetOf(track.name);
      if (offset === undefined) continue;
      moved = true;
      const interpolant = track.createInterpolant();
      for (let i = 0; i < count; i++) {
        frames.set(interpolant.evaluate((clip.duration * i) / (count - 1)), i * stride + offset);
      }
    }
    if (!moved) throw new SurefootError("none of its tracks moves one of the model's bones");
    return frames;
  }
}
