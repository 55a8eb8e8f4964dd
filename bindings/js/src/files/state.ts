import { Character } from '../character.js';
import { Crowd } from '../crowd.js';
import { only, run, written } from '../wasm/call.js';

/** The state in the portable form that C++, C and C# read too, for files and networks. */
export function writeState(source: Character | Crowd): Uint8Array {
  if (source instanceof Crowd) return written('sf_crowd_write', source);
  return written('sf_character_write', only(Character, source));
}

/** Checks the bytes, then restores them. A crowd must have the members that it had then. */
export function readState(target: Character | Crowd, bytes: Uint8Array): void {
  target.forget();
  run(target instanceof Crowd ? 'sf_crowd_read' : 'sf_character_read', target, bytes, bytes.length);
}
