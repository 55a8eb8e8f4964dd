import { blockTop, type Walker } from '../play/footings';
import type { Moment } from '../play/frame';
import { make, setText, styled } from './dom';

/** Each foot from the side, in centimetres from its lowest point, and what it does at an edge. */
const feet: Record<Walker['name'], { outline: string; words: string }> = {
  round: { outline: 'M-30-30a30 30 0 0 0 60 0z', words: 'sinks around the corner, then slips off' },
  flat: { outline: 'M-30-30v30h60v-30z', words: 'stays level until all of it is past' },
  point: { outline: 'M-15-30 0 0 15-30z', words: 'drops as soon as its middle is past' },
};

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A close side view of each foot on its edge, which moves with its walker. */
export class FootingsCaption {
  readonly element = make(
    'div',
    make('p', 'Three characters walk off an edge. Only ', make('b', 'ground.footing'), ' differs.'),
  );
  private readonly parts = new Map<Walker, { foot: Element; state: HTMLElement }>();

  constructor(walkers: readonly Walker[]) {
    const figures = walkers.map((walker) => {
      const { outline, words } = feet[walker.name];
      const foot = svg('path', { d: outline, fill: walker.colour });
      const block = svg('path', { d: 'M-70 0h70v40h-70z', fill: '#8a97b0' });
      const level = svg('path', { d: 'M0 0h70', stroke: '#ffffff90', 'stroke-dasharray': '3 3' });
      const state = make('output');
      this.parts.set(walker, { foot, state });
      const drawing = svg('svg', { viewBox: '-70 -36 140 60' }, block, foot, level);
      return make('figure', drawing, make('figcaption', make('b', walker.name), ` ${words}`, state));
    });
    this.element.append(styled('div', 'figures', ...figures));
  }

  /** A foot that has dropped stays, fainter, where it last had support. */
  show(walker: Walker, moment: Moment): void {
    const { foot, state } = this.parts.get(walker) ?? {};
    const drop = walker.frames.findIndex(({ ground }) => !ground.grounded);
    const last = moment.to.tick >= drop ? walker.frames[drop - 1] : undefined;
    const { x, y } = (last ?? moment).position;
    const [past, sunk] = [100 * (x - walker.edge), Math.max(100 * (blockTop - y), 0)];
    foot?.setAttribute('transform', `translate(${past.toFixed(1)} ${sunk.toFixed(1)})`);
    foot?.setAttribute('opacity', last ? '0.55' : '1');
    const out = `${Math.max(past, 0).toFixed(0)} cm out`;
    const held = past < 0 ? 'on the block' : `${out}, ${sunk.toFixed(0)} cm down`;
    if (state) setText(state, last ? `dropped ${out}` : held);
  }
}
