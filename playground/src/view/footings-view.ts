import type { World } from 'surefoot';
import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type PerspectiveCamera,
  SphereGeometry,
} from 'three';
import type { Avatar } from '../figure/avatar';
import { builtInAvatar } from '../figure/built-in';
import { footingsHz, footRadius, type Walker, walkOffTheEdge } from '../play/footings';
import { Moment } from '../play/frame';
import type { Session } from '../play/session';
import { FootingsCaption } from '../ui/footings-caption';
import type { Exhibit } from './scene';

/** The part of the hull that the ground holds up, with its lowest point at the origin. */
const feet: Record<Walker['name'], () => BufferGeometry> = {
  round: () =>
    new SphereGeometry(footRadius, 24, 8, 0, 2 * Math.PI, Math.PI / 2, Math.PI / 2).translate(
      0,
      footRadius,
      0,
    ),
  flat: () => new CylinderGeometry(footRadius, footRadius, footRadius, 24).translate(0, footRadius / 2, 0),
  point: () =>
    new ConeGeometry(footRadius / 2, footRadius, 24).rotateX(Math.PI).translate(0, footRadius / 2, 0),
};

/** The side view: where the camera is, and half of the width and height that it must take in (m). */
const side = { x: -0.3, y: 2.7, z: 9, halfWidth: 4, halfHeight: 3.5 };

/** Three characters that walk off three edges. They are seen from the side until the player moves. */
export class FootingsView extends Group implements Exhibit {
  readonly walkers: readonly Walker[];
  readonly caption: HTMLElement;
  private readonly diagrams: FootingsCaption;
  private readonly shown: { walker: Walker; figure: Avatar; foot: Mesh }[];
  private hasPlayerMoved = false;

  constructor(private readonly world: World) {
    super();
    this.walkers = walkOffTheEdge(world);
    this.diagrams = new FootingsCaption(this.walkers);
    this.caption = this.diagrams.element;
    this.shown = this.walkers.map((walker) => {
      const material = new MeshLambertMaterial({ color: walker.colour, transparent: true, opacity: 0.8 });
      const [figure, foot] = [builtInAvatar(walker.colour), new Mesh(feet[walker.name](), material)];
      this.add(figure, foot);
      return { walker, figure, foot };
    });
  }

  tick({ frame: { input } }: Session): void {
    this.hasPlayerMoved ||=
      Boolean(input?.move?.right) || Boolean(input?.move?.forward) || input?.yaw !== undefined;
  }

  direct(camera: PerspectiveCamera): boolean {
    if (this.hasPlayerMoved) return false;
    camera.position.set(side.x, side.y, side.z);
    camera.quaternion.identity();
    camera.fov =
      2 *
      MathUtils.radToDeg(
        Math.atan(Math.max(side.halfHeight, side.halfWidth / camera.aspect) / (side.z + 2.5)),
      );
    camera.updateProjectionMatrix();
    return true;
  }

  update(seconds: number): void {
    for (const { walker, figure, foot } of this.shown) {
      const ticks = (seconds * footingsHz) % (walker.frames.length - 1);
      const [from, to] = walker.frames.slice(Math.floor(ticks));
      if (!to) continue;
      const moment = new Moment(from, to, ticks % 1);
      figure.show(
        { frames: walker.frames, hz: footingsHz, worldAt: () => this.world },
        to.tick,
        moment.fraction,
      );
      foot.position.copy(moment.position);
      this.diagrams.show(walker, moment);
    }
  }
}
