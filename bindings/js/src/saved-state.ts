// A saved state is the library's plain copy, after a stamp: a hash of the settings, and the copy's size.
import { Blueprint } from './settings.js';
import { readI32, writeI32 } from './wasm/members.js';
import { api, heap, SurefootError } from './wasm/runtime.js';
import { type ByteSource, check, temporary, viewOf } from './wasm/scratch.js';

const sizeOffset = 8;

export function saveState(character: number, blueprint: Blueprint, out?: Uint8Array): Uint8Array {
  const size = api.sf_character_state_size(character);
  const whole = Blueprint.stampSize + size;
  const bytes = out ? viewOf(out) : new Uint8Array(whole);
  if (bytes.length < whole) {
    throw new SurefootError(
      `the buffer needs ${String(whole)} bytes for this state, and Character.maxStateSize is enough for any`,
    );
  }
  const { stamp } = blueprint;
  const at = temporary(whole);
  check(api.sf_character_save(character, at + Blueprint.stampSize, size));
  heap.u8.set(stamp, at);
  writeI32(at + sizeOffset, size, 'the size');
  writeI32(at + sizeOffset + 4, 0, 'the padding');
  // A view of the memory, for `set`, would be garbage.
  const { u8 } = heap;
  for (let i = 0; i < whole; i++) bytes[i] = u8[at + i] as number;
  return out ?? bytes;
}

export function restoreState(character: number, blueprint: Blueprint, state: ByteSource): void {
  const bytes = viewOf(state);
  const { stamp } = blueprint;
  const room = Math.min(bytes.length, Blueprint.stampSize + api.sf_max_state_size());
  const at = temporary(Math.max(room, Blueprint.stampSize));
  heap.u8.set(room < bytes.length ? bytes.subarray(0, room) : bytes, at);
  const size = readI32(at + sizeOffset);
  if (size < api.sf_state_size() || size > room - Blueprint.stampSize) {
    throw new SurefootError('these bytes are not a state from `save`, or they are cut short');
  }
  for (let i = 0; i < stamp.length; i++) {
    if (bytes[i] !== stamp[i]) {
      throw new SurefootError('this state was saved under other settings: `change` to that blueprint first');
    }
  }
  check(api.sf_character_restore(character, at + Blueprint.stampSize, size));
}
