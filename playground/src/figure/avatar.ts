import { Character, type World } from 'surefoot';
import { type AnimatedModel, animateModel, type BodyPose } from 'surefoot/full';
import { type AnimationClip, Box3, Group, type Object3D, Vector3 } from 'three';
import type { Frame } from '../play/frame';

/** Consecutive ticks of one character, and the world that it moved in. */
export interface Take {
  readonly frames: readonly Frame[];
  readonly hz: number;
  /** The world, with its movers where that tick left them. */
  worldAt(tick: number): World;
}

/**
 * A pose depends on the poses before it, so after a jump in time the ticks that led up to it are animated again.
 * They start at a multiple of `anchorInterval`, so that the stride goes on as the timeline is dragged, and cover at
 * least `leadIn` (s).
 */
const anchorInterval = 2;
const leadIn = 0.5;
/** A model that is not fitted to the hull may be in any unit too, and is made this tall (m). */
const creatureHeight = 1.8;

function fitted(scene: Object3D, animations: AnimationClip[], isLongBody: boolean): AnimatedModel<Object3D> {
  const model = animateModel({ scene, animations });
  if (model.isHumanoid || (model.isQuadruped && isLongBody)) return model;
  model.dispose();
  const { y } = new Box3().setFromObject(scene, true).getSize(new Vector3());
  return animateModel({ scene, animations }, { scale: y > 0 ? creatureHeight / y : 1 });
}

/** A model that shows any moment of a take. */
export class Avatar extends Group {
  model: AnimatedModel<Object3D>;
  /** The pose that was last shown. */
  pose: BodyPose | undefined;
  /** Takes the state of each frame that is shown. */
  private puppet: Character | undefined;
  private last: { frame: Frame; fraction: number } | undefined;

  private isLongBody = false;

  /** `sceneFor` gives the model for an upright hull, or for a long body. */
  constructor(
    private readonly sceneFor: (isLongBody: boolean) => Object3D,
    override readonly animations: AnimationClip[] = [],
  ) {
    super();
    this.model = fitted(sceneFor(false), animations, false);
    this.add(this.model.object);
  }

  private suit(isLongBody: boolean): void {
    if (isLongBody === this.isLongBody) return;
    this.isLongBody = isLongBody;
    const { object, clips } = this.model;
    this.model.fade = 0;
    this.model.dispose();
    object.removeFromParent().scale.setScalar(1);
    object.quaternion.identity();
    this.model = fitted(this.sceneFor(this.isLongBody), this.animations, this.isLongBody);
    this.model.setClips(clips);
    this.add(this.model.object);
  }

  /** Makes the next `show` start afresh, as it must after a change of clips. */
  forget(): void {
    this.last = undefined;
  }

  /** Shows the moment at a fraction of the way through a tick. */
  show(take: Take, tick: number, fraction: number): void {
    const first = take.frames[0]?.tick ?? 0;
    const interval = Math.ceil(anchorInterval * take.hz);
    const anchor = Math.max(first, Math.floor((tick - leadIn * take.hz) / interval) * interval);
    const shown = this.last?.frame;
    const goesOn =
      shown && shown === take.frames[shown.tick - first] && shown.tick >= anchor - 1 && shown.tick <= tick;
    if (!goesOn) {
      this.forget();
      this.model.cut();
    }
    for (let past = goesOn ? shown.tick + 1 : anchor; past < tick; past++) this.advance(take, past, 1);
    this.advance(take, tick, fraction);
  }

  private advance(take: Take, tick: number, fraction: number): void {
    const frame = take.frames[tick - (take.frames[0]?.tick ?? 0)];
    if (!frame) return;
    if (this.puppet?.blueprint !== frame.blueprint) this.puppet = new Character(frame.blueprint);
    this.puppet.restore(frame.state);
    this.suit(frame.longBody.hullLength > 0);
    const ticks = this.last ? tick + fraction - this.last.frame.tick - this.last.fraction : 0;
    this.pose = this.model.update(this.puppet, take.worldAt(tick), Math.max(ticks, 0) / take.hz, fraction);
    this.last = { frame, fraction };
  }
}
