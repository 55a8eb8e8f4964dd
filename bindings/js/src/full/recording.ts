import { Character } from '../character.js';
import { inputAt, type InputLike } from '../input.js';
import { Settings } from '../settings.js';
import type { CharacterEvent } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import { number } from '../wasm/members.js';
import { api, type Bytes } from '../wasm/runtime.js';
import { type ByteSource, check, result, withBytes, written } from '../wasm/scratch.js';
import { World } from '../world.js';

export type ReplayReport = Readonly<c.ReplayReport>;

/** Keeps a character's ticks, with the geometry and settings, for `surefoot replay` or `replay`. */
export class Recorder extends Handle {
  /** The world must have no `Source`. */
  constructor(character: Character, world: World) {
    super(
      'sf_recorder_destroy',
      created((out) => api.sf_recorder_create(addressOf(Character, character), addressOf(World, world), out)),
    );
  }

  /** Does what `character.step` does, and records the tick. */
  step(character: Character, world: World, input: InputLike, dt: number): CharacterEvent[] {
    addressOf(Character, character);
    check(
      api.sf_recorder_step(
        this.address,
        character.changing,
        addressOf(World, world),
        inputAt(input),
        number(dt, 'dt'),
      ),
    );
    return character.events();
  }

  write(): Bytes {
    return written((...buffer) => api.sf_recorder_write(this.address, ...buffer));
  }
}

/** Plays a recording again. `kinds` holds the game's own kinds of ability, if the recording uses any. */
export function replay(recording: ByteSource, kinds?: Settings): ReplayReport {
  const out = result(c.replayReportLayout.sizeof);
  withBytes(recording, (at, size) => api.sf_replay(at, size, kinds ? addressOf(Settings, kinds) : 0, out));
  return c.readReplayReport(out);
}
