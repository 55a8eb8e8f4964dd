import type { Vec3, World } from 'surefoot';
import type { Level } from 'surefoot/files';
import type { CameraView } from 'surefoot/full';
import { Group, MeshLambertMaterial, type Object3D, type PerspectiveCamera, type Vector3 } from 'three';
import type { BuiltIn } from '../catalogue';
import type { Avatar } from '../figure/avatar';
import { builtInAvatar } from '../figure/built-in';
import { Gear, handsOf } from '../figure/gear';
import { type Frame, type Moment, vector } from '../play/frame';
import type { Session } from '../play/session';
import { CameraRig, type Look } from './camera';
import { DebugView, type Shown } from './debug-view';
import { dispose } from './dispose';
import { Effects } from './effects';
import { LevelView } from './level-view';
import { Lines } from './lines';
import { palette } from './palette';
import { skyUniforms } from './sky';
import { Stage } from './stage';
import { plainTheme } from './themes';

/** An ability may probe for one tick only, so its probes stay in view this long (s). */
const probeLinger = 0.35;

/** Something that an area adds to its level. */
export interface Exhibit extends Object3D {
  /** It stays on the page for as long as the place is open. */
  readonly caption?: HTMLElement;
  /** May place the camera, after the player's camera has. It returns whether it did. */
  direct?(camera: PerspectiveCamera): boolean;
  /** After each tick of the player's run. */
  tick?(session: Session, replayed: boolean): void;
  /** `seconds` is the time on the movers' clock. */
  update(seconds: number, eye: Vector3): void;
}

/** Everything that is drawn in three dimensions. */
export class Scene {
  readonly shown: Shown = {
    hull: false,
    normal: false,
    probes: false,
    marker: false,
    path: false,
    labels: true,
  };
  readonly stage: Stage;
  readonly rig: CameraRig;
  private readonly figure = builtInAvatar(palette.player);
  /** The built-in figure, or the model that replaces it. */
  avatar = this.figure;
  private readonly ghost = builtInAvatar(
    palette.ghost,
    new MeshLambertMaterial({ color: palette.ghost, transparent: true, opacity: 0.5 }),
  );
  private readonly gear = new Gear();
  private readonly debug = new DebugView();
  private readonly paths = new Lines(2.5, 0.25);
  readonly effects = new Effects();
  private readonly scenery = new Group();
  private level: LevelView | undefined;
  exhibits: readonly Exhibit[] = [];

  constructor(canvas: HTMLCanvasElement, plain: boolean) {
    this.stage = new Stage(canvas, plain);
    this.rig = new CameraRig(this.stage.camera);
    this.stage.scene.add(
      this.figure,
      this.ghost,
      this.gear,
      this.debug,
      this.paths,
      this.effects,
      this.scenery,
    );
  }

  setLevel(level: Level, world: World, builtIn: BuiltIn | undefined, exhibits: readonly Exhibit[]): void {
    const theme = builtIn?.theme ?? plainTheme;
    const view = new LevelView(level, world, theme, builtIn?.seaLevel);
    this.stage.setWeather(theme.weather);
    for (const child of [...this.scenery.children]) dispose(child);
    this.scenery.add(view, ...exhibits);
    this.level = view;
    this.exhibits = exhibits;
  }

  /** With no model, the built-in figure comes back. */
  setAvatar(model?: Avatar): void {
    if (this.avatar === this.figure) this.figure.removeFromParent();
    else dispose(this.avatar);
    this.avatar = model ?? this.figure;
    this.stage.scene.add(this.avatar);
  }

  /** Puts everything where it is at a moment. `dt` is the time since the last frame on the display. */
  arrange(session: Session, moment: Moment, look: Look, dt: number, paused: boolean): CameraView {
    const { frame, hz, scenario } = session;
    const seconds = Math.max(0, scenario.startTick + frame.tick - 1 + moment.fraction) / hz;
    const view = this.rig.follow(session.runner, moment.fraction, look, dt);
    const { camera } = this.stage;
    const eye = camera.position;
    const isDirected = this.exhibits.some((exhibit) => exhibit.direct?.(camera));
    const head = moment.position.clone().addScaledVector(moment.up, frame.hull.height);
    skyUniforms.time.value = seconds;
    this.level?.update(seconds, { camera, feet: moment.position, head }, this.shown.labels);
    if (this.level)
      this.effects.update(session.frames, frame.tick - 1 + moment.fraction, hz, this.level.surfaceAt);
    for (const exhibit of this.exhibits) exhibit.update(seconds, eye);

    this.level?.placeBlocks(session, frame.tick, moment.fraction);
    this.avatar.show(session, frame.tick, moment.fraction);
    this.showGear(moment);
    this.avatar.model.fade = isDirected ? 1 : view.fade;
    if (view.fade < 1) this.debug.outline(moment, this.shown);
    this.debug.finish(frame, this.lastProbed(session), this.shown);

    const ghost = session.ghost[frame.tick - (session.ghost[0]?.tick ?? 0)];
    this.ghost.visible = ghost !== undefined && ghost.position.distanceTo(frame.position) > 0.02;
    if (this.ghost.visible) {
      const take = { frames: session.ghost, hz, worldAt: session.worldAt.bind(session) };
      this.ghost.show(take, frame.tick, moment.fraction);
    }
    if (paused || session.behind || this.shown.path) {
      this.trace(session.ghost, palette.ghost);
      this.trace(session.frames, palette.player);
    }
    this.paths.flush();
    return view;
  }

  private showGear(moment: Moment): void {
    const { pose } = this.avatar;
    if (!pose) return;
    const anchor = pose.state === 'swing' ? moment.to.hit : undefined;
    const isLevelRope = this.level?.swingRope(anchor, handsOf(pose));
    this.gear.update(pose, moment, isLevelRope ? undefined : anchor);
  }

  get isUnderwater(): boolean {
    const eye = this.stage.camera.position;
    // The near plane dips under the surface before the eye does.
    return eye.y - this.stage.camera.near < (this.level?.surfaceAt(eye) ?? -Infinity);
  }

  /** Where a point is in the view, in fractions of its width and height, unless it is behind the camera. */
  onScreen(point: Vec3): { x: number; y: number } | undefined {
    this.stage.camera.updateMatrixWorld();
    const { x, y, z } = vector(point).project(this.stage.camera);
    return Math.abs(z) < 1 ? { x: (1 + x) / 2, y: (1 - y) / 2 } : undefined;
  }

  private lastProbed({ frames, frame, hz }: Session): Frame | undefined {
    const end = frame.tick - (frames[0]?.tick ?? 0) + 1;
    const recent = frames.slice(Math.max(0, end - Math.ceil(probeLinger * hz)), end).reverse();
    return recent.find(({ probes }) => probes.length > 0);
  }

  private trace(frames: readonly Frame[], colour: string): void {
    const lifted = ({ position }: Frame): Vector3 => position.clone().setY(position.y + 0.03);
    frames.forEach((frame, i) => {
      const before = frames[i - 1];
      if (before && !frame.jumpCut && !before.position.equals(frame.position)) {
        this.paths.line(lifted(before), lifted(frame), colour);
      }
    });
  }
}
