import { transformFloats } from '../wasm/api.g.js';
import { Handle } from '../wasm/handle.js';
import { allocate, heap, SurefootError } from '../wasm/runtime.js';

/** Room in WebAssembly memory for one transform for each bone, so that a frame allocates nothing. */
export class TransformMemory extends Handle {
  readonly length: number;
  #view: Float32Array | undefined;

  constructor(readonly boneCount: number) {
    super('free', allocate(4 * transformFloats * boneCount));
    this.length = transformFloats * boneCount;
  }

  /** Do not keep it across a call, because the memory may grow. */
  get view(): Float32Array {
    const start = this.address >> 2;
    if (this.#view?.buffer !== heap.f32.buffer) this.#view = heap.f32.subarray(start, start + this.length);
    return this.#view;
  }

  checkLength(transforms: ArrayLike<number>): void {
    if (transforms.length === this.length) return;
    throw new SurefootError(
      `the transforms must be ${String(this.length)} numbers, 7 for each bone, not ${String(transforms.length)}`,
    );
  }

  /** Returns the address of the copy. */
  write(transforms: ArrayLike<number>): number {
    this.checkLength(transforms);
    this.view.set(transforms);
    return this.address;
  }
}
