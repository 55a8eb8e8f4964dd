import type { Measurements } from 'surefoot/files';
import type { MeasureReply, MeasureRequest } from '../tuning/measure-worker';
import type { Tuning } from '../tuning/tuning';
import { button, byId, make, styled } from './dom';

type Figure = readonly [name: string, unit: string, of: (found: Measurements) => number | undefined];

const figures: readonly Figure[] = [
  ['jump height', 'm', (found) => found.jumpHeight],
  ['gap', 'm', (found) => found.gap],
  ['ledge height', 'm', (found) => found.ledge],
  ['step height', 'm', (found) => found.step],
  ['top speed', 'm/s', (found) => found.topSpeed],
  ['walk speed', 'm/s', (found) => found.walkSpeed],
  ['stopping', 'm', (found) => found.stoppingDistance],
  ['crouch height', 'm', (found) => found.crouchHeight],
];

/** These are shown only for a character that has the move. */
const moveFigures: readonly Figure[] = [
  ['vault height', 'm', (found) => found.vaultHeight],
  ['wall run gap', 'm', (found) => found.wallGap],
  ['slide length', 'm', (found) => found.slideDistance],
  ['glide ratio', ': 1', (found) => found.glideRatio],
];

/** What `measure` finds for the character, beside what it found before the tuning. */
export class MeasurementsCard {
  private worker: Worker | undefined;
  private readonly known = new Map<string, MeasureReply>();
  /** The tuned character and its original, as the text of their requests. */
  private wanted: readonly string[] = [];
  private running: string | undefined;

  /** `onPick` receives the name of a figure that is clicked. */
  constructor(private readonly onPick: (name: string) => void) {}

  show(tuning: Tuning, hz: number): void {
    this.wanted = [tuning.recipe, tuning.originalRecipe].map((recipe) => JSON.stringify({ recipe, hz }));
    for (const request of this.known.keys()) if (!this.wanted.includes(request)) this.known.delete(request);
    this.advance();
  }

  /** One request runs at a time, so a drag of a slider leaves no queue behind. */
  private advance(): void {
    const next = this.wanted.find((request) => !this.known.has(request));
    const [now, before] = this.wanted.map((request) => this.known.get(request));
    byId('measured').ariaBusy = String(next !== undefined);
    if (now) this.draw(now, before);
    if (!next || this.running) return;
    this.running = next;
    (this.worker ??= this.startWorker()).postMessage(JSON.parse(next) as MeasureRequest);
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('../tuning/measure-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<MeasureReply>) => {
      this.known.set(this.running ?? '', data);
      this.running = undefined;
      this.advance();
    });
    return worker;
  }

  private draw(now: MeasureReply, before: MeasureReply | undefined): void {
    if (typeof now === 'string') {
      byId('measured').replaceChildren(make('p', `Nothing can be measured: ${now}.`));
      return;
    }
    const shown = [...figures, ...moveFigures.filter(([, , of]) => of(now) !== undefined)];
    const tiles = shown.map(([name, unit, of]) => {
      const text = (found: Measurements): string => of(found)?.toFixed(2) ?? '∞';
      const was = typeof before === 'object' && text(before) !== text(now) ? `was ${text(before)}` : '';
      const tile = button('', () => this.onPick(name), `Find the settings that change the ${name}`);
      tile.dataset.figure = name;
      tile.append(make('small', name), make('b', `${text(now)} ${unit}`), styled('small', 'was', was));
      return tile;
    });
    byId('measured').replaceChildren(...tiles);
  }
}
