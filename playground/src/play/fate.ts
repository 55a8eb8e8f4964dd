// The playground's own game rules: when a character is lost, when it comes back, and when it has finished.
import { animatorState, type CharacterEvent } from 'surefoot';
import type { Level } from 'surefoot/files';
import type { Frame } from './frame';

export interface Fate {
  /** The latest thing to announce. */
  readonly notice?: { readonly words: string; readonly tick: number; readonly isGood: boolean } | undefined;
  /** The tick from which a lost character is respawned. */
  readonly respawnAt?: number | undefined;
  /** The goals that it has reached since it spawned, by index. */
  readonly reached: readonly number[];
}

export const noFate: Fate = { reached: [] };

/** How long a dead character is left to be seen (s). */
const deathTime = 0.6;
/** How far a character sinks into the sea before it is lost (m). */
const seaDepth = 1.2;

export interface Rules {
  readonly level: Level;
  readonly hz: number;
  readonly seaLevel: number | undefined;
}

function crusherOf({ collider = -1 }: CharacterEvent, { parts }: Level): string {
  const { label = '', name = '' } = parts[collider] ?? {};
  const [title] = (label || name).toLowerCase().split(/[,:]/);
  return title ? `the ${title}` : 'a mover';
}

/** How the character was lost in this tick, and how long to wait (s). */
function mishapOf(
  frame: Frame,
  events: readonly CharacterEvent[],
  rules: Rules,
): [string, number] | undefined {
  const crush = events.find(({ type }) => type === 'crushed');
  // With any wait, the mover would pass into the figure and the camera.
  if (crush) return [`Crushed by ${crusherOf(crush, rules.level)}`, 0];
  if (events.some(({ type }) => type === 'fell_out')) return ['Fell out of the level', 0];
  const depth = (rules.seaLevel ?? -Infinity) - frame.position.y;
  const isDead = events.some(({ type }) => type === 'killed') || frame.animator.state === animatorState.death;
  if (isDead) return [depth > 0 ? 'Fell in' : 'Killed', deathTime];
  return depth > seaDepth ? ['Fell in', 0] : undefined;
}

export function followFate(last: Fate, frame: Frame, events: readonly CharacterEvent[], rules: Rules): Fate {
  const { tick, position } = frame;
  const isBack = events.some(({ type }) => type === 'respawned');
  const mishap = mishapOf(frame, events, rules);
  if (mishap && (last.respawnAt === undefined || isBack)) {
    const notice = { words: mishap[0], tick, isGood: false };
    return { notice, reached: [], respawnAt: isBack ? undefined : tick + Math.round(mishap[1] * rules.hz) };
  }
  if (isBack) return { notice: last.notice, reached: [] };
  const { goals } = rules.level;
  const index = goals.findIndex(
    (goal, i) => !last.reached.includes(i) && position.distanceTo(goal.position) < goal.radius,
  );
  const name = goals[index]?.name;
  if (name === undefined) return last;
  const words = ['finish', ''].includes(name) ? 'Finished!' : `Reached ${name}`;
  return { ...last, notice: { words, tick, isGood: true }, reached: [...last.reached, index] };
}
