// The latest `sf_body` that was read, so that reading several properties of one character costs one call.
import { bodyLayout } from './wasm/api.g.js';
import { allocate, api, heap } from './wasm/runtime.js';
import { check, isInCallback, outsideCallbacks } from './wasm/scratch.js';

const latest = { at: 0, of: 0 };

/** Call it before any character is changed or made. */
export function beforeChange(): void {
  outsideCallbacks();
  latest.of = 0;
}

export function bodyAt(character: number): number {
  if (latest.of !== character) {
    latest.at ||= allocate(bodyLayout.sizeof);
    heap.i32[latest.at >> 2] = bodyLayout.sizeof;
    check(api.sf_character_body(character, latest.at));
    // During a callback, the character is about to change again.
    latest.of = isInCallback() ? 0 : character;
  }
  return latest.at;
}
