// Follows each press of a button until it has done something, or until it is clear that it will not.
import type { Blueprint, Character, CharacterEvent, Refusal } from 'surefoot';

/** A press that did nothing, in a player's words and in the library's. */
export interface Complaint {
  readonly words: string;
  readonly sentence: string;
  readonly tick: number;
}

interface Press {
  readonly button: string;
  readonly tick: number;
  readonly refused?: { readonly ability: Listener; readonly refusal: Refusal; readonly words: string };
}

/** What is known of the presses after a tick. */
export interface Presses {
  readonly held: readonly string[];
  readonly undecided: readonly Press[];
  /** The latest one, however long ago it was. */
  readonly complaint?: Complaint | undefined;
}

export const noPresses: Presses = { held: [], undecided: [] };

/** How an ability uses the buttons. */
interface Listener {
  readonly name: string;
  readonly inputs: readonly string[];
  /** Buttons that steer it while it runs, as jump and crouch do in water. */
  readonly steering: readonly unknown[];
  readonly stopsOnPress: boolean;
  /** It starts on a held button, so a press waits for ground or for move input. */
  readonly waits: boolean;
  /** How long a press can still start it (s). */
  readonly buffer: number;
}

const listeners = new WeakMap<Blueprint, Listener[]>();

/** From the highest priority to the lowest. */
function listenersOf(blueprint: Blueprint): Listener[] {
  const known = listeners.get(blueprint);
  if (known) return known;
  const values = new Map(blueprint.settings.table().map(({ key, value }) => [key, value]));
  const found = blueprint.abilities.map((name) => {
    const get = (key: string): unknown => values.get(`abilities.${name}.${key}`);
    return {
      name,
      inputs: get('inputs') as string[],
      steering: [get('up_input'), get('down_input')],
      stopsOnPress: ['button_down', 'button_toggle'].includes(get('stop') as string),
      waits: get('start') === 'button_held',
      buffer: Number(get('buffer_time') ?? 0),
    };
  });
  listeners.set(blueprint, found);
  return found;
}

function wordsFor(name: string, { reason, sentence }: Refusal, character: Character): string {
  const isRunning = character.isActive(name);
  if (isRunning && reason === 'no_clearance' && character.animator().height > 0)
    return "can't stand: ceiling";
  // These two reasons end with a detail, such as the name of the ability that is in the way.
  const hasDetail = reason === 'blocked_by' || reason === 'custom';
  const cause = hasDetail ? sentence.replace(/^it is |^the ability says: | \(collider \d+\)$/g, '') : reason;
  return `can't ${isRunning && reason === 'no_clearance' ? 'stop ' : ''}${name}: ${cause}`.replaceAll(
    '_',
    ' ',
  );
}

/** One tick of a character, and the buttons that it was given. */
export interface Tick {
  readonly character: Character;
  readonly events: readonly CharacterEvent[];
  readonly held: readonly string[];
  readonly tick: number;
  readonly hz: number;
}

function didSomething({ button, tick: pressed }: Press, { character, events, tick }: Tick): boolean {
  return listenersOf(character.blueprint).some(({ name, inputs, steering, stopsOnPress }) => {
    const had = (type: string): boolean => events.some((event) => event.type === type && event.name === name);
    const isUsed =
      had('ability_started') || had('jumped') || (stopsOnPress && tick === pressed && had('ability_stopped'));
    return (inputs.includes(button) && isUsed) || (steering.includes(button) && character.isActive(name));
  });
}

function withRefusal(press: Press, { character }: Tick): Press {
  if (press.refused) return press;
  const refusals = character.refusals();
  // The lowest ability on a button is its plainest use: a jump rather than a ledge grab.
  const ability = listenersOf(character.blueprint)
    .filter(({ name, inputs }) => inputs.includes(press.button) && name in refusals)
    .at(-1);
  const refusal = ability && refusals[ability.name];
  return refusal
    ? { ...press, refused: { ability, refusal, words: wordsFor(ability.name, refusal, character) } }
    : press;
}

function mayStillAct(
  { button, tick: pressed, refused }: Press,
  { character, held, tick, hz }: Tick,
): boolean {
  const isWaiting = ['not_grounded', 'no_move_input'].includes(refused?.refusal.reason ?? 'not_grounded');
  return listenersOf(character.blueprint).some(
    ({ inputs, buffer, waits }) =>
      inputs.includes(button) &&
      ((buffer > 0 && tick - pressed <= buffer * hz) || (waits && isWaiting && held.includes(button))),
  );
}

export function followPresses(last: Presses, now: Tick): Presses {
  const { held, tick } = now;
  const fresh = held.filter((button) => !last.held.includes(button)).map((button) => ({ button, tick }));
  const idle = [...last.undecided, ...fresh]
    .filter((press) => !didSomething(press, now))
    .map((press) => withRefusal(press, now));
  const undecided = idle.filter((press) => mayStillAct(press, now));
  const refused = idle.find((press) => press.refused && !undecided.includes(press))?.refused;
  const complaint = refused && { words: refused.words, sentence: refused.refusal.sentence, tick };
  return { held, undecided, complaint: complaint ?? last.complaint };
}
