import { Group, type Vector3 } from 'three';
import { Figure } from '../figure/figure';
import { footingsHz, type Walker } from '../play/footings';
import { Moment } from '../play/frame';
import type { DebugView } from './debug-view';
import { Label } from './label';
import { type Exhibit, place } from './scene';

export class FootingsView extends Group implements Exhibit {
  private readonly shown: { walker: Walker; figure: Figure; label: Label }[];

  constructor(readonly walkers: readonly Walker[]) {
    super();
    this.shown = walkers.map((walker) => {
      const [figure, label] = [new Figure(walker.colour), new Label(walker.name, walker.colour)];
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
      place(figure, moment, to.hull.height);
      debug.outline(moment, { hull: true, normal: true });
      label.position.copy(moment.position).y += to.hull.height + 0.15;
      label.viewFrom(eye);
    }
  }
}
