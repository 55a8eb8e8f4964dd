// State in the portable forms that C++, C and C# read too.
import { Character } from '../character.js';
import { Crowd } from '../crowd.js';
import { addressOf } from '../wasm/handle.js';
import { api, type Bytes } from '../wasm/runtime.js';
import { type ByteSource, withBytes, written } from '../wasm/scratch.js';
import { World } from '../world.js';

const sourceAt = (source: Character | Crowd): number =>
  source instanceof Crowd ? source.address : addressOf(Character, source);

/** The form for files, which a character with other abilities can read too. */
export function writeState(source: Character | Crowd): Bytes {
  const write = source instanceof Crowd ? api.sf_crowd_write : api.sf_character_write;
  return written((...buffer) => write(sourceAt(source), ...buffer));
}

/** The smaller form for networks, which needs the same abilities, overlays and buttons at the other end. */
export function writeCompactState(source: Character | Crowd): Bytes {
  const write = source instanceof Crowd ? api.sf_crowd_write_compact : api.sf_character_write_compact;
  return written((...buffer) => write(sourceAt(source), ...buffer));
}

/** Checks the bytes of either form, then restores them. A crowd must have the members that it had then. */
export function readState(target: Character | Crowd, bytes: ByteSource): void {
  const read = target instanceof Crowd ? api.sf_crowd_read : api.sf_character_read;
  sourceAt(target);
  withBytes(bytes, (at, size) => read(target.changing, at, size));
}

/** The poses of a world's movers. */
export const writeMovers = (world: World): Bytes =>
  written((...buffer) => api.sf_world_write_movers(addressOf(World, world), ...buffer));

/** Every collider that is not in the bytes returns to where it was added. */
export function readMovers(world: World, bytes: ByteSource): void {
  addressOf(World, world);
  withBytes(bytes, (at, size) => api.sf_world_read_movers(world.changing, at, size));
}
