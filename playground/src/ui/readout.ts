import type { Blueprint } from 'surefoot';
import { MathUtils } from 'three';
import { type Frame, vector, worldUp } from '../play/frame';
import type { Session } from '../play/session';
import { palette } from '../view/palette';
import { byId, element, make, setText, spaced } from './dom';

/** s. */
const graphSpan = 5;
const bannerTime = 1.8;

const longBodyValues = ({ hullLength, gait, bodyPitch }: Frame['longBody']): [string, string][] =>
  hullLength > 0
    ? [['long body', `${hullLength.toFixed(2)} m, ${gait}, pitched ${bodyPitch.toFixed(0)}°`]]
    : [];

function valuesOf({ animator, ground, hull, longBody, position, upright }: Frame): [string, string][] {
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
    ...longBodyValues(longBody),
    ['feet', position.toArray().map(number).join(', ')],
  ];
}

const hasStamina = ({ abilities, settings }: Blueprint): boolean =>
  abilities.some((name) => settings.get<string>(`abilities.${name}.type`) === 'stamina');

/** The speed graph, the stamina, the running abilities, the latest refusal and the animator's values. */
export class Readout {
  private readonly pen = element('graph', HTMLCanvasElement).getContext('2d');
  private readonly values = element('values', HTMLDetailsElement);
  /** What each list was last filled from, so that the page is touched only on a change. */
  private readonly filled = new Map<string, string>();

  private blueprint: Blueprint | undefined;

  update(session: Session): void {
    const { frame } = session;
    const { complaint } = frame.presses;
    const { notice } = frame.fate;
    setText(byId('speed'), `${frame.speed.toFixed(2)} m/s`);
    this.fill('abilities', [frame.active, frame.overlays], () => [
      ...frame.active.map((name) => make('li', spaced(name))),
      // Most overlays have the name of the ability that turns them on.
      ...frame.overlays
        .filter((name) => !frame.active.includes(name))
        .map((name) =>
          Object.assign(make('li', spaced(name)), { className: 'overlay', title: 'An overlay' }),
        ),
    ]);
    this.fill('refusal', [complaint?.words, complaint?.sentence], () =>
      complaint ? [complaint.words, make('small', complaint.sentence)] : [make('small', 'None so far')],
    );
    for (const [id, news] of [
      ['complaint', complaint],
      ['notice', notice],
    ] as const) {
      byId(id).hidden = !news || frame.tick - news.tick > bannerTime * session.hz;
      setText(byId(id), news?.words ?? '');
    }
    byId('notice').classList.toggle('good', notice?.isGood === true);
    if (frame.blueprint !== this.blueprint) byId('stamina-row').hidden = !hasStamina(frame.blueprint);
    this.blueprint = frame.blueprint;
    element('stamina', HTMLMeterElement).value = frame.stamina;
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
    const fastest = [...(now ?? []), ...(before ?? [])].reduce((most, f) => Math.max(most, f.speed), 1);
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
      for (const { tick, speed } of run) pen.lineTo(x(tick), height - 2 - (speed / top) * (height - 6));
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
