import { animatorIndex, animatorState, type World } from 'surefoot';
import { type PlayerInput, Runner, type Scenario, type ScenarioChanges } from 'surefoot/files';
import { Quaternion } from 'three';
import type { Take } from '../figure/avatar';
import { followFate } from './fate';
import { type Frame, frameOf } from './frame';
import { followPresses } from './presses';

/** How far back the timeline goes (s). */
const memory = 30;

/** A scenario begins on its feet, upright and with nothing running, so only such a frame can begin one. */
const canBegin = ({ ground, animator, upright, fate }: Frame): boolean =>
  fate.respawnAt === undefined &&
  ground.grounded &&
  animator.height === 0 &&
  animator.abilityIndex === animatorIndex.none &&
  animator.state <= animatorState.locomotion &&
  upright.angleTo(new Quaternion()) < 1e-6;

/** One run of one scenario, with its recent past. */
export class Session implements Take {
  readonly runner: Runner;
  readonly frames: Frame[];
  /** The same inputs as they ran under the settings before. */
  ghost: readonly Frame[] = [];
  /** What the player gave in each tick since the start. A script's ticks have none. */
  private readonly inputs: (PlayerInput | undefined)[] = [];
  private cursor = 0;
  /** It began on a mover, which has since left the spawn point behind. */
  readonly beganOnMover: boolean;

  /** A character that sinks below `seaLevel` is lost. */
  constructor(
    readonly scenario: Scenario,
    readonly seaLevel?: number,
  ) {
    this.runner = new Runner(scenario);
    this.runner.character.setDebug(true);
    this.frames = [frameOf(this.runner.character, 0)];
    this.beganOnMover = scenario.level.parts[this.frame.ground.surface.collider ?? -1]?.moves ?? false;
  }

  get hz(): number {
    return this.scenario.hz;
  }

  get frame(): Frame {
    const frame = this.frames[this.cursor];
    if (!frame) throw new RangeError('the cursor is outside the run');
    return frame;
  }

  get previous(): Frame | undefined {
    return this.frames[this.cursor - 1];
  }

  get lastTick(): number {
    return this.frames.at(-1)?.tick ?? 0;
  }

  /** Whether the character is lost, and has waited long enough to come back. */
  get isDueToRespawn(): boolean {
    return this.frame.tick >= (this.frame.fate.respawnAt ?? Infinity);
  }

  /** Whether it has been wound back. */
  get behind(): boolean {
    return this.cursor < this.frames.length - 1;
  }

  /** Whether the next tick needs no player. */
  get automatic(): boolean {
    return this.behind || this.runner.scripted;
  }

  /** Ask for the present tick last, because the run goes on in this world. */
  worldAt(tick: number): World {
    return this.runner.worldAt(tick);
  }

  /**
   * With an input, whatever lay ahead is dropped. Without one, it or the script is played. A lost character is
   * respawned through the input, as a game would do it, so its settings stay its own and a script runs exactly.
   */
  step(input?: PlayerInput): void {
    const last = this.frame;
    if (!input && this.behind) {
      this.seek(last.tick + 1);
      return;
    }
    const { character } = this.runner;
    const buttons = input?.buttons?.filter((button) => character.blueprint.buttons.includes(button));
    const events = this.runner.step(input && { ...input, buttons, respawn: this.isDueToRespawn });
    const { hz, seaLevel } = this;
    const frame = frameOf(character, last.tick + 1, last);
    const presses = followPresses(last.presses, {
      character,
      events,
      held: this.runner.buttons,
      tick: frame.tick,
      hz,
    });
    const fate = followFate(last.fate, frame, events, { level: this.scenario.level, hz, seaLevel });
    this.inputs.length = last.tick;
    this.inputs.push(input);
    this.frames.length = this.cursor + 1;
    this.frames.push({ ...frame, input, presses, fate });
    if (this.frames.length > memory * this.hz + 1) this.frames.shift();
    this.cursor = this.frames.length - 1;
  }

  seek(tick: number): void {
    const first = this.frames[0]?.tick ?? 0;
    this.cursor = Math.max(0, Math.min(tick - first, this.frames.length - 1));
    this.runner.restore(this.frame.tick, this.frame.state);
  }

  /** The run up to a tick as a scenario file, and the hash that it ends with. */
  written(upTo: number): { text: string; hash: string } {
    const { tick } = this.frame;
    this.seek(upTo);
    const saved = { text: this.runner.write(), hash: this.runner.character.hash() };
    this.seek(tick);
    return saved;
  }

  private beginning(frame: Frame): ScenarioChanges {
    const { position, viewYaw: yaw, velocity } = frame;
    return {
      spawn: position,
      yaw,
      velocity,
      startTick: this.scenario.startTick + frame.tick,
      scripted: false,
    };
  }

  /**
   * A new run that goes on from here. It is new so that it can be saved: a scenario has one set of settings.
   * In mid-air or under a low roof, "here" is where the character last stood.
   */
  continued(changes: ScenarioChanges): Session {
    const here = this.frames
      .slice(0, this.cursor + 1)
      .reverse()
      .find(canBegin);
    // A scenario starts with the body along the view, and a long body may have no room to point another way.
    const yaw = here?.longBody.hullLength ? here.animator.yaw : this.frame.viewYaw;
    const still = { velocity: { x: 0, y: 0, z: 0 }, yaw };
    return new Session(
      this.scenario.with({ ...changes, ...(here && { ...this.beginning(here), ...still }), scripted: false }),
      this.seaLevel,
    );
  }

  /** The same inputs under other settings, wound to the same tick. It starts as far back as the timeline does. */
  again(changes: ScenarioChanges): Session {
    const forgotten = this.frames[0]?.tick ?? 0;
    const scripted = this.inputs.slice(forgotten).includes(undefined);
    const anchor = forgotten > 0 && !scripted ? this.frames.find(canBegin) : undefined;
    const start = anchor?.tick ?? 0;
    const next = new Session(
      this.scenario.with({ ...changes, ...(anchor && this.beginning(anchor)) }),
      this.seaLevel,
    );
    for (const input of this.inputs.slice(start)) next.step(input);
    next.seek(this.frame.tick - start);
    next.ghost = this.frames
      .filter(({ tick }) => tick >= start)
      .map((frame) => ({ ...frame, tick: frame.tick - start }));
    return next;
  }

  /** Frees the level's world at once: the garbage collector cannot see how large it is. */
  dispose(): void {
    this.runner.world.dispose();
    this.runner.dispose();
  }
}
