import type { Vec3 } from 'surefoot';
import type { PlayerInput } from 'surefoot/files';
import { explainNavReason, Follower } from 'surefoot/full';
import type { Session } from '../play/session';
import { byId } from '../ui/dom';
import { causeOf, tell } from '../ui/messages';
import { Companions } from './companions';
import { Graph } from './graph';

/** A bake waits this long for the settings to stop changing, and for its banner to be drawn (ms). */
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
  /** The run was wound back on the way to the goal, so what is recorded plays before the follower goes on. */
  private isWoundBack = false;
  private session: Session | undefined;
  private timer: number | undefined;

  constructor(private readonly onChange: () => void) {}

  /** `goesOn` is true if the run is the last one with other settings, and then the goal is kept. */
  adopt(session: Session, goesOn: boolean): void {
    this.session = session;
    if (!goesOn) this.goal = undefined;
    if (this.goal) this.aimAt(this.goal);
    this.refresh();
  }

  /** Call it after a move along the timeline. */
  sought(): void {
    this.isWoundBack = true;
  }

  /** Call it after a change of `wanted`. */
  refresh(): void {
    const { session, wanted } = this;
    clearTimeout(this.timer);
    if (!session) return;
    if (this.graph && !this.graph.suits(session)) this.graph = undefined;
    const bakes = !this.graph && (wanted.companions || wanted.graph || this.goal !== undefined);
    if (bakes) this.timer = window.setTimeout(() => this.bake(session), bakeDelay);
    byId('baking').hidden = !bakes;
    byId('no-graph').hidden = true;
    if (!this.graph || !wanted.companions) this.companions = undefined;
    else if (this.companions?.session !== session) this.companions = new Companions(session, this.graph);
    this.onChange();
  }

  private bake(session: Session): void {
    byId('baking').hidden = true;
    try {
      this.graph = new Graph(session);
    } catch (error) {
      // Only a click is answered by a message, which takes the place of whatever the page last said.
      const textContent = `This place has no navigation: ${causeOf(error)}.`;
      Object.assign(byId('no-graph'), { textContent, hidden: false });
      if (this.goal) tell(textContent, true);
      this.goal = undefined;
      this.onChange();
      return;
    }
    if (this.goal) this.warnIfUnreachable(this.goal);
    this.refresh();
  }

  goTo(goal: Vec3): void {
    this.isWoundBack = false;
    this.aimAt(goal);
    this.warnIfUnreachable(goal);
    this.refresh();
  }

  private aimAt(goal: Vec3): void {
    this.goal = goal;
    this.follower = new Follower();
    this.follower.goTo(goal);
  }

  private warnIfUnreachable(goal: Vec3): void {
    const reason = this.session && this.graph?.navigator.whyNotReachable(this.session.frame.position, goal);
    if (reason) tell(`It goes as near as it can, because ${explainNavReason(reason)}.`);
  }

  /** The input that leads to the goal, for as long as there is one. */
  input({ runner, hz, behind }: Session): PlayerInput | undefined {
    if (!this.goal || !this.graph || (behind && this.isWoundBack)) return undefined;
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
