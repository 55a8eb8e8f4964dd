import type { Vec3 } from 'surefoot';
import type { PlayerInput } from 'surefoot/files';
import { explainNavReason, Follower } from 'surefoot/full';
import type { Session } from '../play/session';
import { causeOf, tell } from '../ui/messages';
import { Companions } from './companions';
import { Graph } from './graph';

/** A bake waits this long for the settings to stop changing, and for its message to be drawn (ms). */
const bakeDelay = 300;

export interface Wanted {
  clickToGo: boolean;
  companions: boolean;
  graph: boolean;
}

/** Leads the player to a place that was picked, and keeps the companions. It bakes only when one is wanted. */
export class Guide {
  readonly wanted: Wanted = { clickToGo: false, companions: false, graph: false };
  graph: Graph | undefined;
  companions: Companions | undefined;
  goal: Vec3 | undefined;
  private follower = new Follower();
  private session: Session | undefined;
  private timer: number | undefined;

  constructor(private readonly onChange: () => void) {}

  adopt(session: Session): void {
    this.session = session;
    this.goal = undefined;
    this.refresh();
  }

  /** Call it after a change of `wanted`. */
  refresh(): void {
    const { session, wanted } = this;
    clearTimeout(this.timer);
    if (!session) return;
    if (this.graph && !this.graph.suits(session)) this.graph = undefined;
    if (!this.graph && (wanted.companions || wanted.graph || this.goal)) {
      tell('Finding where this character can go…', false, Infinity);
      this.timer = window.setTimeout(() => this.bake(session), bakeDelay);
    }
    if (!this.graph || !wanted.companions) this.companions = undefined;
    else if (this.companions?.session !== session) this.companions = new Companions(session, this.graph);
    this.onChange();
  }

  private bake(session: Session): void {
    try {
      this.graph = new Graph(session);
    } catch (error) {
      this.goal = undefined;
      tell(`This place has no navigation: ${causeOf(error)}.`, true);
      return;
    }
    tell('');
    if (this.goal) this.goTo(this.goal);
    else this.refresh();
  }

  goTo(goal: Vec3): void {
    this.goal = goal;
    this.follower = new Follower();
    this.follower.goTo(goal);
    const reason = this.session && this.graph?.navigator.whyNotReachable(this.session.frame.position, goal);
    if (reason) tell(`It goes as near as it can, because ${explainNavReason(reason)}.`);
    this.refresh();
  }

  /** The input that leads to the goal, for as long as there is one. */
  input({ runner, hz }: Session): PlayerInput | undefined {
    if (!this.goal || !this.graph) return undefined;
    const input = this.follower.update(this.graph.navigator, runner.world, runner.character, 1 / hz).unpack();
    if (['arrived', 'unreachable'].includes(this.follower.status)) this.goal = undefined;
    return input;
  }

  /** After each tick of the player's run. */
  tick(session: Session, replayed: boolean): void {
    const { companions } = this;
    const { tick } = session.frame;
    if (!companions || (replayed && companions.knows(tick))) return;
    if (companions.knows(tick - 1)) companions.step();
    else this.companions = new Companions(session, companions.graph);
  }
}
