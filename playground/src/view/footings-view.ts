import type { World } from 'surefoot';
import { Group, type Vector3 } from 'three';
import { Avatar } from '../figure/avatar';
import { Body } from '../figure/body';
import { footingsHz, type Walker, walkOffTheEdge } from '../play/footings';
import { Moment } from '../play/frame';
import type { DebugView } from './debug-view';
import { Label } from './label';
import type { Exhibit } from './scene';

export class FootingsView extends Group implements Exhibit {
  readonly walkers: readonly Walker[];
  private readonly shown: { walker: Walker; figure: Avatar; label: Label }[];

  constructor(private readonly world: World) {
    super();
    this.walkers = walkOffTheEdge(world);
    this.shown = this.walkers.map((walker) => {
      const [figure, label] = [new Avatar(new Body(walker.colour)), new Label(walker.name, walker.colour)];
      this.add(figure, label);
      return { walker, figure, label };
    });
  }

  update(seconds: number, eye: Vector3, debug: DebugView): void {
    for (const { walker, figure, label } of this.shown) {
      const ticks = (seconds * footingsHz) % (walker.frames.length - 1);
      const [from, to] = walker.frames.slice(Math.floor(ticks));
      if (!to) continue;
      const moment = new Moment(from, to, ticks % 1);
      figure.show(
        { frames: walker.frames, hz: footingsHz, worldAt: () => this.world },
        to.tick,
        moment.fraction,
      );
      debug.outline(moment, { hull: true, normal: true });
      label.position.copy(moment.position).y += to.hull.height + 0.15;
      label.viewFrom(eye);
    }
  }
}
