import { FixedStep, type Vec3 } from 'surefoot';
import type { Scenario, ScenarioChanges } from 'surefoot/files';
import { type Command, Controls } from './input/controls';
import { Guide } from './navigation/guide';
import { NavigationView } from './navigation/navigation-view';
import { onPick, placeAt } from './navigation/picking';
import { Moment } from './play/frame';
import { Pilot } from './play/pilot';
import { Session } from './play/session';
import { showLegend } from './ui/legend';
import { byId } from './ui/dom';
import { tell } from './ui/messages';
import { showLockOn } from './ui/lock-on';
import { Readout } from './ui/readout';
import { showTimeline } from './ui/timeline';
import { Scene } from './view/scene';

/** A frame that took longer, as in a hidden tab, counts as this long (s). */
const longestFrame = 0.1;

/** An upright screen shows little to each side, so the camera starts this many times farther back. */
const uprightZoom = 1.8;

type Held = Parameters<Pilot['input']>[0];

const isIdle = ({ move, buttons }: Held): boolean => !move?.right && !move?.forward && !buttons?.length;

/** The loop: it reads the controls, runs the ticks that are due, and draws. */
export class Game {
  readonly scene: Scene;
  readonly guide = new Guide(() => this.touch());
  paused = false;
  private readonly navigationView = new NavigationView();
  private current: Session | undefined;
  /** Where Restart goes back to. */
  private origin: Scenario | undefined;
  private clock = new FixedStep();
  private readonly controls: Controls;
  private readonly pilot = new Pilot();
  private readonly readout = new Readout();
  private lastTuned = '';
  private redraw: 'no' | 'yes' | 'cut' = 'cut';

  constructor(canvas: HTMLCanvasElement, plain: boolean) {
    this.scene = new Scene(canvas, plain);
    this.controls = new Controls(canvas, this.command.bind(this), (factor) => {
      this.scene.rig.zoomBy(factor);
      this.touch('cut');
    });
    this.scene.stage.scene.add(this.navigationView);
    onPick(
      canvas,
      () => this.guide.wanted.clickToGo,
      (point) => {
        const place = this.current && placeAt(point, this.scene.stage.camera, this.current.runner.world);
        if (place) this.guide.goTo(place);
        else tell('There is nothing to stand on there. Pick a part of the level.');
      },
    );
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

  /** Begins a run. `origin` is what Restart begins. */
  begin(session: Session, origin: Scenario): void {
    this.origin = origin;
    this.pilot.reset();
    this.adopt(session, true);
  }

  /**
   * Another character, or other settings, from here on or, while paused, for the same inputs again. `key` is the
   * setting that changed, if only one did.
   */
  change(changes: ScenarioChanges, isNewCharacter: boolean, key: string): void {
    const origin = this.origin?.with(changes);
    const { session } = this;
    const next = this.paused ? session.again(changes) : session.continued(changes);
    if (!this.paused) this.pilot.add({ turn: 0, tilt: session.frame.animator.pitch }, next.frame);
    // While one slider is dragged, the ghost stays the path from before the drag.
    const sameStart = next.scenario.startTick === session.scenario.startTick;
    if (this.paused && sameStart && key && key === this.lastTuned && session.ghost.length > 0)
      next.ghost = session.ghost;
    this.lastTuned = key;
    this.origin = origin;
    this.adopt(next, isNewCharacter, true);
  }

  /** From the start, or from another place. */
  restart(changes: ScenarioChanges = {}): void {
    if (!this.origin) return;
    this.pilot.reset();
    this.adopt(new Session(this.origin.with(changes), this.session.seaLevel));
  }

  private adopt(session: Session, isNew = false, goesOn = false): void {
    if (session.hz !== this.current?.hz)
      this.clock = new FixedStep(session.hz, Math.ceil(session.hz * longestFrame) + 1);
    this.current?.dispose();
    this.current = session;
    this.guide.adopt(session, goesOn);
    this.scene.rig.adopt(session.scenario.settings, isNew);
    if (isNew && innerWidth < innerHeight) this.scene.rig.zoomBy(uprightZoom);
    this.controls.setButtons(session.runner.character.blueprint.buttons);
    this.showControls();
    this.touch('cut');
  }

  /** Where the parts that are tagged `foe` are now. */
  private targets(): Vec3[] {
    const { scenario, frame, hz } = this.session;
    const foes = scenario.level.parts.filter(({ tags }) => tags.includes('foe'));
    return foes.map(({ id }) => scenario.level.poseAt(id, (scenario.startTick + frame.tick) / hz).position);
  }

  private showControls(): void {
    const { firstPerson } = this.scene.rig;
    const canLockOn = !firstPerson && this.targets().length > 0;
    showLegend(this.controls.bindings, { gamepad: this.controls.hasGamepad, firstPerson, canLockOn });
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
        if (!this.pilot.toggleLock(this.targets(), session.frame))
          tell('There is no foe ahead to lock on to.');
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
    this.guide.sought();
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

  private tick(held: Held): void {
    const { session } = this;
    const idle = isIdle(held);
    if (!idle || session.isDueToRespawn) this.guide.goal = undefined;
    const guided = this.guide.input(session);
    const { scripted } = session.runner;
    const isLeftAlone = idle && !guided;
    const replayed = isLeftAlone && session.behind;
    if (session.isDueToRespawn && !(idle && session.automatic)) {
      this.pilot.reset();
      if (session.beganOnMover) {
        tell(
          `${session.frame.fate.notice?.words ?? ''}. The run starts again, because its start has moved on.`,
        );
        this.restart();
        return;
      }
    }
    if (guided) this.pilot.reset();
    session.step(guided ?? (idle && session.automatic ? undefined : this.pilot.input(held, session.frame)));
    this.guide.tick(session, replayed);
    for (const exhibit of this.scene.exhibits) exhibit.tick?.(session, replayed);
    if (scripted && isLeftAlone && !session.automatic)
      tell('The script has ended. Drag the timeline back, or play on.');
  }

  /** One frame of the display, `seconds` after the last. */
  frame(seconds: number): void {
    if (!this.current) return;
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
    this.navigationView.update(this.guide, session.frame.tick, moment.fraction, scene.stage.camera.position);
    showLockOn(look.lockOn && scene.onScreen(look.lockOn));
    if (look.lockOn) this.pilot.follow(look, view, session.frame);
    scene.stage.draw(moment.position);
    byId('crosshair').hidden = !scene.rig.firstPerson;
    byId('underwater').hidden = !scene.isUnderwater;
    this.readout.update(session);
    showTimeline(session, paused);
    this.redraw = 'no';
  }
}
