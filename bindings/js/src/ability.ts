// A game's own kinds of ability.
import { AbilityContext } from './ability-context.js';
import { MemoryLayout, type MemoryOf, type MemoryTypes } from './ability-memory.js';
import { readMove } from './results.js';
import type { Animator, Move, Vec3, Writable } from './types.js';
import * as c from './wasm/api.g.js';
import { functionPointer } from './wasm/callbacks.js';
import * as m from './wasm/members.js';
import { api, SurefootError } from './wasm/runtime.js';
import { blank, check, describe, lend, text, zeroed } from './wasm/scratch.js';

/** A setting of the ability's own. It is checked, listed, overlaid and scaled like any other. */
export interface Parameter {
  /** The default. */
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  /** Such as `m` or `m/s`. `body.scale` multiplies lengths, speeds and accelerations. */
  readonly unit?: string;
  readonly help?: string;
}

/** How this tick will move the character. `update` may change any of it. */
export interface Motion {
  /** False: the movement model is skipped, and the velocity stays as abilities left it. */
  steer: boolean;
  /** False: the body does not turn by `movement.facing`. */
  turn: boolean;
  /** True: the character is not grounded, whatever is under it. */
  airborne: boolean;
  /** The direction in which to steer, with a length from 0 to 1. */
  wish: Writable<Vec3>;
  speedScale: number;
  gravity: number;
  maxFallSpeed: number;
  /** An extra move for this tick, which collides. */
  displacement: Writable<Vec3>;
  /** If it is set, the feet go exactly there, with no collision. */
  position: Vec3 | undefined;
}

/** What the movers are about to do to a character that an ability holds. */
export type Ride = c.Ride;
export type Trait = Exclude<keyof typeof c.trait, 'hasHandhold'>;

/** A reason refuses, and so does `false`. `true` and `undefined` allow. */
type Verdict = c.Reason | boolean | undefined;

/** Every hook is optional. Keep what changes in `context.memory`, because nothing else is rewound. */
export interface AbilityHooks<Context> {
  canStart?(context: Context): Verdict;
  canStop?(context: Context): Verdict;
  /** Return true to stop the ability. */
  finished?(context: Context): boolean;
  start?(context: Context): void;
  stop?(context: Context): void;
  /** On each tick while the ability runs, before the move. */
  update?(context: Context, motion: Motion): void;
  afterMove?(context: Context, move: Move): void;
  /** At the end of every tick, even if the ability is not running. */
  observe?(context: Context): void;
  /** With the trait `holds`, it is called first in each tick in which the world has movers. */
  rideAlong?(context: Context, ride: Ride): void;
  /** Return true to let `next`, a conflicting ability of lower priority, take over now. */
  allowsExit?(context: Context, next: string): boolean;
  /** Return true to keep another ability from starting. This and the rest cannot read the input or the world. */
  vetoes?(context: Context, other: string): boolean;
  animate?(context: Context, animator: Writable<Animator>): void;
  /** Return false to reject a state that is being read or restored. Its numbers are known to be finite. */
  memoryIsSound?(context: Context): boolean;
  /** Return true to let ticks be skipped at rest. The ability must then not depend on elapsed time. */
  canSleep?(context: Context): boolean;
}

export interface AbilityDefinition<Keys extends string, Memory extends MemoryTypes> extends AbilityHooks<
  AbilityContext<Record<Keys, number>, MemoryOf<Memory>>
> {
  /** What `abilities.NAME.type` takes. An ability of the same name has this kind by default. */
  readonly name: string;
  readonly help?: string;
  readonly traits?: readonly Trait[];
  /** Each is a default, or a whole description. */
  readonly parameters?: Readonly<Record<Keys, number | Parameter>>;
  readonly memory?: Memory;
  /** A press is kept this long, up to 1 s, until it can be used. */
  readonly bufferTime?: number;
  /** Added to the hull's height while it runs. */
  readonly heightAdjustment?: number;
  /** Such as `stance` or `hit`. Other abilities veto or stop a whole family. */
  readonly family?: string;
  /** A kind of zone that carries the character while the ability runs. */
  readonly floatsIn?: string;
  /** Checks the parameters on `compile`. Return an error that starts with the key at fault and a colon. */
  validate?(parameters: Readonly<Record<Keys, number>>): string | undefined;
}

/** A kind of ability, for `Settings.withKind`. */
export interface AbilityKind {
  readonly name: string;
}

type Definition = AbilityDefinition<string, MemoryTypes>;
type Context = Parameters<NonNullable<Definition['start']>>[0];
type Hook = keyof typeof c.abilityKindCallbacks;

interface Kind extends AbilityKind {
  readonly own: Definition;
  readonly layout: MemoryLayout;
  readonly keys: readonly string[];
}

/** A kind's index is its `user` in C. A copy of it may be in any settings, so it is never freed. */
const kinds: Kind[] = [];

function reasonOf(verdict: Verdict): number {
  if (verdict == null || verdict === true) return 0;
  return c.reason.number(verdict === false ? 'custom' : verdict);
}

function update({ own }: Kind, context: Context, at: number): void {
  const { hasPosition, position, ...rest } = c.readMotion(at);
  const motion = Object.seal({ ...rest, position: hasPosition ? position : undefined });
  own.update?.(context, motion);
  c.writeMotion(at, { ...motion, hasPosition: motion.position != null });
}

function hook(
  name: Hook,
  mayChange: boolean,
  call: (kind: Kind, context: Context, more: number) => unknown,
  onError = 0,
): [Hook, () => number] {
  const callback = (user: number, at: number, more: number): number => {
    const kind = kinds[user] as Kind;
    const context: Context = new AbilityContext(at, kind.layout, kind.keys, mayChange);
    try {
      const answer = call(kind, context, more);
      context.remember();
      return typeof answer === 'number' ? answer : Number(Boolean(answer));
    } finally {
      context.close();
    }
  };
  return [name, functionPointer(c.abilityKindCallbacks[name], callback, onError)];
}

/** A hook that throws refuses the start, allows the stop, or ends the ability. */
const makeHooks = (): Map<Hook, () => number> =>
  new Map([
    hook(
      'canStart',
      false,
      ({ own }, context) => reasonOf(own.canStart?.(context)),
      c.reason.number('custom'),
    ),
    hook('canStop', false, ({ own }, context) => reasonOf(own.canStop?.(context))),
    hook('finished', false, ({ own }, context) => Boolean(own.finished?.(context)), 1),
    hook('start', true, ({ own }, context) => own.start?.(context)),
    hook('stop', true, ({ own }, context) => own.stop?.(context)),
    hook('update', true, update),
    hook('afterMove', true, ({ own }, context, at) => own.afterMove?.(context, readMove(at))),
    hook('observe', true, ({ own }, context) => own.observe?.(context)),
    hook('rideAlong', true, ({ own }, context, at) => {
      const ride = c.readRide(at);
      own.rideAlong?.(context, ride);
      c.writeRide(at, ride);
    }),
    hook('allowsExit', false, ({ own }, context, next) => own.allowsExit?.(context, m.spellingOf(next))),
    hook('vetoes', false, ({ own }, context, other) => own.vetoes?.(context, m.spellingOf(other))),
    hook('animate', false, ({ own }, context, at) => {
      const animator = c.readAnimator(at);
      own.animate?.(context, animator);
      c.writeAnimator(at, animator);
    }),
    hook(
      'memoryIsSound',
      false,
      ({ own, layout }, context) =>
        layout.firstUnsound(context.memory) === undefined && (own.memoryIsSound?.(context) ?? true),
    ),
    hook('canSleep', false, ({ own }, context) => own.canSleep?.(context)),
    [
      'validate',
      functionPointer(c.abilityKindCallbacks.validate, (user, at) => {
        const { own, keys } = kinds[user] as Kind;
        const problem = own.validate?.(
          Object.fromEntries(keys.map((key, i) => [key, m.readF64(at + 8 * i)])),
        );
        return problem ? text(problem, 'the result of validate') : 0;
      }),
    ],
  ]);
let hooks: Map<Hook, () => number> | undefined;

const descriptionKeys = [
  'name',
  'help',
  'traits',
  'parameters',
  'memory',
  'bufferTime',
  'heightAdjustment',
  'family',
  'floatsIn',
];

/** Describes a kind of ability. Call it once for each kind, at any time, even before `init`. */
export function defineAbility<Keys extends string = never, const Memory extends MemoryTypes = MemoryTypes>(
  definition: AbilityDefinition<Keys, Memory>,
): AbilityKind {
  m.checkKeys(definition, 'an ability', [...descriptionKeys, ...Object.keys(c.abilityKindCallbacks)]);
  const own = definition as unknown as Definition;
  for (const trait of own.traits ?? []) {
    if (!Object.hasOwn(c.trait, trait)) m.unknownKey(trait, 'the list of traits', Object.keys(c.trait));
  }
  const kind = {
    name: own.name,
    own,
    layout: new MemoryLayout(own.memory ?? {}),
    keys: Object.keys(own.parameters ?? {}),
  };
  kinds.push(kind);
  return kind;
}

/** @internal */
export function addKind(settings: number, given: AbilityKind): void {
  const user = kinds.indexOf(given as Kind);
  if (user < 0) throw new SurefootError(`a kind from defineAbility is needed here, not ${describe(given)}`);
  const { own, layout, keys } = given as Kind;
  const parameters = Object.values(own.parameters ?? {}).map((one) =>
    typeof one === 'object' ? one : { value: one },
  );
  const texts = parameters.flatMap(({ unit, help }, i) => [keys[i], unit ?? '', help ?? '']);
  lend(texts, (...addresses) => {
    const list = zeroed(parameters.length * c.parameterLayout.sizeof);
    parameters.forEach(({ value, min = -Infinity, max = Infinity }, i) => {
      const at = list + i * c.parameterLayout.sizeof;
      c.writeParameter(at, { value: m.number(value, `parameters.${String(keys[i])}`), min, max });
      (['key', 'unit', 'help'] as const).forEach((key, j) =>
        m.writeU32(at + c.parameterLayout[key], addresses[3 * i + j] ?? 0, key),
      );
    });
    const { name, help, bufferTime, heightAdjustment, family, floatsIn } = own;
    const traits = (own.traits ?? []).reduce(
      (mask, trait) => mask | c.trait[trait],
      layout.hasHandhold ? c.trait.hasHandhold | c.trait.holds : 0,
    );
    const at = c.writeAbilityKind(blank(c.abilityKindLayout), {
      name,
      help,
      bufferTime,
      heightAdjustment,
      family,
      floatsIn,
      traits,
      user,
      memory: layout.size,
      parameters: list,
      parameterCount: parameters.length,
    });
    for (const [key, pointer] of (hooks ??= makeHooks())) {
      if (own[key] || (key === 'memoryIsSound' && layout.size > 0))
        m.writeU32(at + c.abilityKindLayout[key], pointer(), key);
    }
    check(api.sf_settings_add_kind(settings, at));
  });
}
