import { Character, type World } from 'surefoot';
import { Follower, type Navigator, Traffic } from 'surefoot/full';
import type { Take } from '../figure/avatar';
import { type Frame, frameOf } from '../play/frame';
import type { Session } from '../play/session';
import type { Graph } from './graph';

export const companionCount = 4;
/** They stop this far from the player (m). */
const distance = 2;

class Companion implements Take {
  readonly frames: Frame[] = [];
  readonly character: Character;
  follower = new Follower();

  constructor(
    private readonly session: Session,
    graph: Graph,
    place: number,
  ) {
    const { position, viewYaw, tick } = session.frame;
    // They start in an arc behind the player, or at the nearest ground to it.
    const angle = ((viewYaw + 50 * (place - (companionCount - 1) / 2)) * Math.PI) / 180;
    const behind = position
      .clone()
      .add({ x: Math.sin(angle) * distance, y: 0, z: Math.cos(angle) * distance });
    const feet = graph.navigator.nearestReachable(position, behind) ?? position;
    this.character = new Character(graph.blueprint, feet, viewYaw);
    this.frames.push(frameOf(this.character, tick));
  }

  get hz(): number {
    return this.session.hz;
  }

  worldAt(tick: number): World {
    return this.session.worldAt(tick);
  }

  /** Forgets the ticks from this one on. */
  rewind(tick: number): void {
    const kept = tick - (this.frames[0]?.tick ?? 0);
    const last = this.frames[kept - 1];
    if (!last || kept === this.frames.length) return;
    this.frames.length = kept;
    this.character.restore(last.state);
    this.follower = new Follower();
  }

  step(navigator: Navigator, traffic: Traffic): void {
    const { session, character, follower } = this;
    const { frame, runner, hz, seaLevel } = session;
    // The place under a player in mid-air may be anywhere, so the goal stays where the player last was safe.
    if (frame.ground.grounded || navigator.canReach(character.position, frame.position))
      follower.goTo(frame.position, { arriveWithin: distance });
    const input = follower.update(navigator, runner.world, character, 1 / hz, traffic);
    const events = character.step(runner.world, input, 1 / hz);
    const hasDied = events.some(({ type }) => type === 'killed' || type === 'fell_out' || type === 'crushed');
    if (hasDied || character.position.y < (seaLevel ?? -Infinity)) character.respawn(runner.world);
    this.frames.push(frameOf(character, frame.tick, this.frames.at(-1)));
    if (this.frames.length > session.frames.length) this.frames.shift();
  }
}

/** Characters that follow the player through one run. They never block the player, so a saved run ignores them. */
export class Companions {
  readonly members: readonly Companion[];
  private readonly traffic = new Traffic();

  constructor(
    readonly session: Session,
    readonly graph: Graph,
  ) {
    this.members = Array.from({ length: companionCount }, (_, place) => new Companion(session, graph, place));
  }

  /** Whether they have a frame for this tick. */
  knows(tick: number): boolean {
    const frames = this.members[0]?.frames ?? [];
    return frames[tick - (frames[0]?.tick ?? 0)] !== undefined;
  }

  /** Takes the tick that the player has just taken. They must know the tick before it. */
  step(): void {
    const { members, traffic, session } = this;
    traffic.clear();
    traffic.add(session.runner.character);
    for (const member of members) {
      member.rewind(session.frame.tick);
      traffic.add(member.character, member.follower);
    }
    for (const member of members) member.step(this.graph.navigator, traffic);
  }
}
