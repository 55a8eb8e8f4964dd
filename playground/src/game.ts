import { FixedStep, type Value } from 'surefoot';
import type { Scenario, ScenarioChanges } from 'surefoot/files';
import { bind } from './input/bindings';
import { type Command, Controls } from './input/controls';
import { Moment } from './play/frame';
import { Pilot } from './play/pilot';
import { Session } from './play/session';
import { showLegend } from './ui/legend';
import { byId } from './ui/dom';
import { causeOf, tell } from './ui/messages';
import { Panel } from './ui/panel';
import { Readout } from './ui/readout';
import { showTimeline } from './ui/timeline';
import { Scene } from './view/scene';

/** A frame that took longer, as in a hidden tab, counts as this long (s). */
const longestFrame = 0.1;

/** The loop: it reads the controls, runs the ticks that are due, and draws. */
export class Game {
  readonly scene: Scene;
  paused = false;
  /** What has been changed in the panel since the character was chosen. */
  edits: Record<string, Value> = {};
  private current: Session | undefined;
  /** Where Restart goes back to. */
  private origin: Scenario | undefined;
  private clock = new FixedStep();
  private readonly controls: Controls;
  private readonly pilot = new Pilot();
  private readonly readout = new Readout();
  private readonly panel = new Panel((key, value) => (this.waiting[key] = value));
  /** A slider gives many values in a frame, and each would run the inputs again. */
  private waiting: Record<string, Value> = {};
  private lastTuned = '';
  private redraw: 'no' | 'yes' | 'cut' = 'cut';

  constructor(canvas: HTMLCanvasElement, plain: boolean) {
    this.scene = new Scene(canvas, plain);
    this.controls = new Controls(canvas, this.command.bind(this), (factor) => {
      this.scene.rig.zoomBy(factor);
      this.touch('cut');
    });
    for (const type of ['resize', 'gamepadconnected', 'gamepaddisconnected']) {
      addEventListener(type, () => {
        if (this.current) this.showControls();
      });
    }
  }

  get session(): Session {
    if (!this.current) throw new Error('nothing is open');
    return this.current;
  }

  /** A paused game draws only when asked. A cut puts the camera straight where it belongs. */
  touch(how: 'yes' | 'cut' = 'yes'): void {
    if (this.redraw !== 'cut') this.redraw = how;
  }

  /** Begins a run, with no edits. `origin` is what Restart begins. */
  begin(session: Session, origin: Scenario): void {
    this.origin = origin;
    this.edits = {};
    this.pilot.reset();
    this.adopt(session, true);
  }

  /** Another character, or other settings, from here on or, while paused, for the same inputs again. */
  change(changes: ScenarioChanges): void {
    const origin = this.origin?.with(changes);
    const { session } = this;
    const next = this.paused ? session.again(changes) : session.continued(changes);
    if (!this.paused) this.pilot.add({ turn: 0, tilt: session.frame.animator.pitch }, next.frame);
    if (changes.character && origin) {
      this.begin(next, origin);
      return;
    }
    // While one slider is dragged, the ghost stays the path from before the drag.
    const tuned = Object.keys(changes.set ?? {}).join();
    const sameStart = next.scenario.startTick === session.scenario.startTick;
    if (this.paused && sameStart && tuned === this.lastTuned && session.ghost.length > 0)
      next.ghost = session.ghost;
    this.lastTuned = tuned;
    this.origin = origin;
    Object.assign(this.edits, changes.set);
    this.adopt(next);
  }

  /** From the start, or from another place. */
  restart(changes: ScenarioChanges = {}): void {
    if (!this.origin) return;
    this.pilot.reset();
    this.adopt(new Session(this.origin.with(changes)));
  }

  private adopt(session: Session, isNew = false): void {
    if (session.hz !== this.current?.hz)
      this.clock = new FixedStep(session.hz, Math.ceil(session.hz * longestFrame) + 1);
    this.current?.dispose();
    this.current = session;
    this.scene.rig.adopt(session.scenario.settings, isNew);
    this.controls.bindings = bind(session.runner.character.blueprint.buttons);
    this.panel.show(session.scenario.settings, Object.keys(this.edits));
    this.showControls();
    this.touch('cut');
  }

  private showControls(): void {
    showLegend(this.controls.bindings, this.controls.hasGamepad, !this.scene.rig.firstPerson);
    this.touch();
  }

  command(command: Command): void {
    if (!this.current) return;
    const { session, scene } = this;
    const actions: Record<Command, () => unknown> = {
      pause: () => (this.paused = !this.paused),
      back: () => {
        this.seek(session.frame.tick - 1);
      },
      forward: () => {
        this.step(1);
      },
      restart: () => {
        this.restart();
      },
      view: () => (scene.rig.firstPerson = !scene.rig.firstPerson),
      lock: () => {
        this.pilot.toggleLock(
          session.scenario.level.goals.map((goal) => goal.position),
          session.frame,
        );
      },
      hide: () => document.body.classList.toggle('bare'),
    };
    actions[command]();
    // The pointer is needed for the timeline and the panel.
    if (this.paused) document.exitPointerLock();
    this.showControls();
  }

  seek(tick: number): void {
    this.paused = true;
    this.session.seek(tick);
    this.touch('cut');
  }

  /** Pauses, then runs some ticks with whatever is held. */
  step(ticks: number): void {
    this.paused = true;
    for (let i = 0; i < ticks; i++) {
      const sample = this.controls.sample(1 / this.session.hz);
      this.pilot.add(sample, this.session.frame);
      this.tick(sample);
    }
    this.touch('cut');
  }

  private tick(held: Parameters<Pilot['input']>[0]): void {
    const { session } = this;
    const idle = !held.move?.right && !held.move?.forward && !held.buttons?.length;
    const { scripted } = session.runner;
    const replayed = idle && session.behind;
    session.step(idle && session.automatic ? undefined : this.pilot.input(held, session.frame));
    for (const exhibit of this.scene.exhibits) exhibit.tick?.(session, replayed);
    if (scripted && idle && !session.automatic)
      tell('The script has ended. Drag the timeline back, or play on.');
  }

  private tune(): void {
    const set = this.waiting;
    if (Object.keys(set).length === 0) return;
    this.waiting = {};
    try {
      this.change({ set });
    } catch (error) {
      tell(causeOf(error), true);
      this.panel.show(this.session.scenario.settings, Object.keys(this.edits));
    }
  }

  /** One frame of the display, `seconds` after the last. */
  frame(seconds: number): void {
    if (!this.current) return;
    this.tune();
    const dt = Math.min(seconds, longestFrame);
    const sample = this.controls.sample(dt, this.paused);
    this.pilot.add(sample, this.session.frame);
    const { move, buttons } = sample;
    if (!this.paused) for (const held of this.clock.ticks(dt, { move, buttons })) this.tick(held);
    if (this.paused && (sample.turn !== 0 || sample.tilt !== 0)) this.touch('cut');
    if (!this.paused || this.redraw !== 'no') this.draw(dt);
  }

  private draw(dt: number): void {
    const { session, scene, paused } = this;
    const ease = this.redraw === 'cut' ? Infinity : dt;
    const moment = new Moment(session.previous, session.frame, paused ? 1 : this.clock.fraction);
    const look = this.pilot.look(moment, session.automatic, ease);
    scene.stage.fit();
    const view = scene.arrange(session, moment, look, ease, paused);
    if (look.lockOn) this.pilot.follow(look, view, session.frame);
    scene.stage.draw(moment.position);
    byId('crosshair').hidden = !scene.rig.firstPerson;
    this.readout.update(session);
    showTimeline(session, paused);
    this.redraw = 'no';
  }
}
