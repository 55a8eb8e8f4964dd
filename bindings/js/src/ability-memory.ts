// An ability's memory: named values that are kept in the character's state, and so are rewound with it.
import type { Vec3, Writable } from './types.js';
import * as c from './wasm/api.g.js';
import * as m from './wasm/members.js';
import { SurefootError } from './wasm/runtime.js';
import { describe } from './wasm/scratch.js';
import { writeVec3 } from './wasm/values.js';

/** A point on a collider that the character holds, and the yaw that faces the collider there. */
export interface Handhold {
  point: Writable<Vec3>;
  yaw: number;
  collider: number | undefined;
}

interface Types {
  number: number;
  boolean: boolean;
  vector: Writable<Vec3>;
  collider: number | undefined;
  /** While the ability runs, each tick carries the character and the point along with the collider. */
  handhold: Handhold;
}

/** The type of each value, by its name. */
export type MemoryTypes = Readonly<Record<string, keyof Types>>;
export type MemoryOf<Memory extends MemoryTypes> = { -readonly [Key in keyof Memory]: Types[Memory[Key]] };

interface Codec<T> {
  readonly size: number;
  read(at: number): T;
  write(at: number, value: T, what: string): unknown;
}

// The largest come first, so that there is no padding. A handhold must be at the very start.
const codecs: { [Type in keyof Types]: Codec<Types[Type]> } = {
  handhold: {
    size: c.handholdLayout.sizeof,
    read: c.readHandhold,
    write: (at, hold) => c.writeHandhold(at, { ...hold, collider: hold.collider ?? c.noCollider }),
  },
  vector: { size: c.vec3Layout.sizeof, read: c.readVec3, write: writeVec3 },
  number: { size: 8, read: m.readF64, write: m.writeF64 },
  boolean: { size: 4, read: m.readBool, write: m.writeBool },
  // It is stored plus 1, because memory starts as zeros, and that must mean no collider.
  collider: {
    size: 4,
    read: (at) => (m.readBool(at) ? m.readU32(at) - 1 : undefined),
    write: (at, value, what) => m.writeU32(at, value == null ? 0 : m.unsigned(value, what) + 1, what),
  },
};

const isFinite = (value: unknown): boolean =>
  typeof value === 'object' && value
    ? Object.values(value).every(isFinite)
    : typeof value !== 'number' || Number.isFinite(value);

/** @internal */
export class MemoryLayout {
  readonly size: number = 0;
  readonly hasHandhold: boolean;
  readonly #slots: { key: string; offset: number; codec: Codec<unknown> }[] = [];

  constructor(types: MemoryTypes) {
    const entries = Object.entries(types);
    for (const [key, type] of entries) {
      if (!Object.hasOwn(codecs, type)) {
        throw new SurefootError(
          `memory.${key} is ${describe(type)}, and must be one of: ${Object.keys(codecs).join(', ')}`,
        );
      }
    }
    for (const [type, codec] of Object.entries(codecs)) {
      for (const [key] of entries.filter((entry) => entry[1] === type)) {
        this.#slots.push({ key, offset: this.size, codec });
        this.size += codec.size;
      }
    }
    this.hasHandhold = Object.values(types).includes('handhold');
  }

  /** The object is sealed, so that a value that would not be rewound cannot be added to it. */
  read(at: number): Record<string, unknown> {
    return Object.seal(
      Object.fromEntries(this.#slots.map(({ key, offset, codec }) => [key, codec.read(at + offset)])),
    );
  }

  /** The first value that has a number that is not finite. */
  firstUnsound(values: Record<string, unknown>): string | undefined {
    return this.#slots.find(({ key }) => !isFinite(values[key]))?.key;
  }

  write(at: number, values: Record<string, unknown>): number {
    const unsound = this.firstUnsound(values);
    if (unsound !== undefined) throw new SurefootError(`memory.${unsound} must be finite`);
    for (const { key, offset, codec } of this.#slots) codec.write(at + offset, values[key], `memory.${key}`);
    return at;
  }
}
