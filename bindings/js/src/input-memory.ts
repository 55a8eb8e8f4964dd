import { inputLayout } from './wasm/api.g.js';
import { Handle } from './wasm/handle.js';
import { allocate, heap } from './wasm/runtime.js';

/** @internal Room for an input that the library fills in, and that lasts beyond the call. */
export class InputMemory extends Handle {
  constructor() {
    super('free', allocate(inputLayout.sizeof));
    heap.i32[this.address >> 2] = inputLayout.sizeof;
  }
}
