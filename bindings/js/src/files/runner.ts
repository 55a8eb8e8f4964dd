import { Character } from '../character.js';
import { type Input, inputAt, readInput, wholeInputAt } from '../input.js';
import type { CharacterEvent, Vec3 } from '../types.js';
import { addressOf, Handle } from '../wasm/handle.js';
import { readI32 } from '../wasm/members.js';
import { SurefootError } from '../wasm/runtime.js';
import { check, temporary } from '../wasm/scratch.js';
import { World } from '../world.js';
import { ask, call } from './host.js';
import { Scenario } from './scenario.js';

/** What a player gives in one tick. */
export interface PlayerInput extends Pick<Input, 'move' | 'buttons' | 'yaw' | 'pitch' | 'lockOn'> {
  /** Returns the character to its spawn point before the tick. */
  readonly respawn?: boolean | undefined;
}

interface Key {
  move: { right: number; forward: number };
  buttons: string[];
  lockOn: Vec3 | false;
  yaw?: number;
  pitch?: number;
  respawn?: true;
}

/** The input as a file would give it back: JSON has no -0, and its bits would show in the hash. */
function storable(input: PlayerInput): Key {
  const { lockOn, yaw, pitch } = input;
  const { move, buttons } = readInput(wholeInputAt({ move: input.move, buttons: input.buttons }));
  const stick = { right: move?.right ?? 0, forward: move?.forward ?? 0 };
  const place = lockOn ? { x: lockOn.x, y: lockOn.y, z: lockOn.z } : false;
  const respawn = input.respawn ? true : undefined;
  const finite = (key: string, value: unknown): unknown => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new SurefootError(`${key} is not finite`);
    return value;
  };
  return JSON.parse(
    JSON.stringify(
      { move: stick, buttons, lockOn: place, yaw: yaw ?? undefined, pitch: pitch ?? undefined, respawn },
      finite,
    ),
  ) as Key;
}

/**
 * The values that differ from the previous tick. A scenario's keys stay in effect until they are replaced.
 */
function changesOf(key: Key, last: Key | undefined): Partial<Key> {
  const { yaw, pitch, respawn } = key;
  const lasting = (['move', 'buttons', 'lockOn'] as const)
    .filter((name) => JSON.stringify(key[name]) !== JSON.stringify(last?.[name]))
    .map((name) => [name, key[name]] as const);
  return {
    ...Object.fromEntries(lasting),
    ...(yaw === undefined ? {} : { yaw }),
    ...(pitch === undefined ? {} : { pitch }),
    ...(respawn && { respawn }),
  };
}

/** A scenario in play. It keeps what the player gave, so that the run can be saved. */
export class Runner extends Handle {
  readonly character: Character;
  /** For queries. Its movers and its pushed blocks are where the last tick left them. */
  readonly world: World;
  #tick = 0;
  /** The first tick that the player controlled, and the input of each tick since then. */
  #takeover = Infinity;
  #keys: Key[] = [];
  readonly #moves: boolean;
  #held = 0;

  constructor(readonly scenario: Scenario) {
    super('sfjs_runner_destroy', ask({}, 'sfjs_runner_create', addressOf(Scenario, scenario)) as number);
    this.character = new Character(scenario.settings.compile());
    this.world = new World(ask({}, 'sfjs_runner_begin', this.address, this.character.changing) as number);
    this.#moves = scenario.level.parts.some((part) => part.moves || part.tags.includes('pushable'));
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.#tick;
  }

  /** The buttons that were down in the last `step`, whether the player or the script held them. */
  get buttons(): string[] {
    return this.character.blueprint.buttons.filter((_, bit) => this.#held & (1 << bit));
  }

  /** Whether the script is in charge: no input has been given, and it has not ended. */
  get scripted(): boolean {
    return this.scenario.scripted && this.#tick <= this.#takeover && this.#tick < this.scenario.ticks;
  }

  /**
   * Runs one tick. The script drives the character until an `input` is first given. After that, a missing
   * input means a stick at rest.
   */
  step(input?: PlayerInput): CharacterEvent[] {
    const key = input || this.#tick > this.#takeover ? storable(input ?? {}) : undefined;
    const { lockOn, respawn, ...rest } = key ?? {};
    const given = key ? inputAt(lockOn ? { ...rest, lockOn } : rest) : 0;
    const [character, held] = [this.character.changing, temporary(4)];
    check(call('sfjs_runner_step', character, this.address, this.#tick, given, respawn ? 1 : 0, held));
    this.#held = readI32(held);
    if (key) {
      this.#takeover = Math.min(this.#takeover, this.#tick);
      this.#keys.length = this.#tick - this.#takeover;
      this.#keys.push(key);
    } else {
      this.#takeover = Infinity;
    }
    this.moveTo(this.#tick + 1);
    return this.character.events();
  }

  /** Goes to a tick of this run whose state was saved. The next step forgets what came after it. */
  restore(tick: number, state: Uint8Array): void {
    this.character.restore(state);
    this.moveTo(tick);
  }

  /** Returns `world`, with its movers and its pushed blocks where they were after that many ticks. */
  worldAt(tick: number): World {
    if (this.#moves) call('sfjs_runner_move', this.address, addressOf(World, this.world), tick - 1);
    return this.world;
  }

  private moveTo(tick: number): void {
    this.#tick = tick;
    this.worldAt(tick);
  }

  /** The run up to the present tick, as a scenario file that `surefoot run` plays to the same hash. */
  write(): string {
    const takeover = Math.min(this.#takeover, this.#tick);
    const keys = this.#keys
      .slice(0, this.#tick - takeover)
      .map((key, i, all) => ({ tick: takeover + i, ...changesOf(key, all[i - 1]) }))
      .filter((key) => Object.keys(key).length > 1);
    const run = JSON.stringify({ ticks: this.#tick, takeover, keys });
    return ask({}, 'sfjs_runner_write', this.address, this.character.address, run) as string;
  }
}
