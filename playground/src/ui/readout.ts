import { MathUtils } from 'three';
import { type Frame, vector, worldUp } from '../play/frame';
import type { Session } from '../play/session';
import { palette } from '../view/palette';
import { byId, element, make, setText, spaced } from './dom';

/** s. */
const graphSpan = 5;
const complaintTime = 1.8;

function valuesOf({ animator, ground, hull, position, upright }: Frame): [string, string][] {
  const number = (value: number): string => String(Math.round(value * 100) / 100 + 0);
  const slope = MathUtils.radToDeg(vector(ground.normal).angleTo(worldUp.clone().applyQuaternion(upright)));
  const footing = ground.grounded ? 'grounded' : ground.walkable ? 'leaving' : 'too steep';
  return [
    ...Object.entries(animator).map(([key, value]): [string, string] => [
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      typeof value === 'number' ? number(value) : String(value),
    ]),
    ['ground', ground.found ? `${footing}, ${slope.toFixed(0)}°` : 'none'],
    ['hull', `${hull.shape}, ${number(hull.radius)} × ${number(hull.height)} m`],
    ['feet', position.toArray().map(number).join(', ')],
  ];
}

/** The speed graph, the running abilities, the latest refusal and the animator's values. */
export class Readout {
  private readonly pen = element('graph', HTMLCanvasElement).getContext('2d');
  private readonly values = element('values', HTMLDetailsElement);
  /** What each list was last filled from, so that the page is touched only on a change. */
  private readonly filled = new Map<string, string>();

  update(session: Session): void {
    const { frame } = session;
    const { complaint } = frame;
    setText(byId('speed'), `${frame.animator.speed.toFixed(2)} m/s`);
    this.fill('abilities', [frame.active, frame.overlays], () => [
      ...frame.active.map((name) => make('li', spaced(name))),
      ...frame.overlays.map((name) =>
        Object.assign(make('li', spaced(name)), { className: 'overlay', title: 'An overlay' }),
      ),
    ]);
    this.fill('refusal', [complaint?.words, complaint?.sentence], () =>
      complaint ? [complaint.words, make('small', complaint.sentence)] : [make('small', 'None so far')],
    );
    const banner = byId('complaint');
    banner.hidden = !complaint?.loud || frame.tick - complaint.tick > complaintTime * session.hz;
    setText(banner, complaint?.words ?? '');
    if (this.values.open) {
      const rows = valuesOf(frame);
      this.fill('animator', rows, () => rows.flatMap(([key, value]) => [make('dt', key), make('dd', value)]));
    }
    this.plot(session);
  }

  private fill(id: string, source: unknown, children: () => (Node | string)[]): void {
    const key = JSON.stringify(source);
    if (this.filled.get(id) !== key) byId(id).replaceChildren(...children());
    this.filled.set(id, key);
  }

  private plot({ frames, ghost, frame, hz }: Session): void {
    const { pen } = this;
    if (!pen) return;
    const { width, height } = pen.canvas;
    const first = frame.tick - graphSpan * hz;
    const [now, before] = [frames, ghost].map((run) =>
      run.filter(({ tick }) => tick >= first && tick <= frame.tick),
    );
    const fastest = [...(now ?? []), ...(before ?? [])].reduce(
      (most, f) => Math.max(most, f.animator.speed),
      1,
    );
    const top = Math.ceil((fastest * 1.1) / 5) * 5;
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = '#ffffff12';
    pen.fillRect(0, 4, width, height);
    for (const [run = [], colour] of [
      [before, palette.ghost],
      [now, palette.player],
    ] as const) {
      const x = (tick: number): number => ((tick - first) / (graphSpan * hz)) * width;
      pen.beginPath();
      for (const { tick, animator } of run)
        pen.lineTo(x(tick), height - 2 - (animator.speed / top) * (height - 6));
      pen.strokeStyle = colour;
      pen.lineWidth = 3;
      pen.stroke();
      pen.lineTo(x(run.at(-1)?.tick ?? first), height);
      pen.lineTo(x(run[0]?.tick ?? first), height);
      pen.fillStyle = `${colour}40`;
      pen.fill();
    }
    pen.fillStyle = '#a7b3c9';
    pen.font = '20px system-ui, sans-serif';
    pen.fillText(String(top), 6, 25);
  }
}
