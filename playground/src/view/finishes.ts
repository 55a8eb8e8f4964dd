import type { Part } from 'surefoot/files';
import { Color } from 'three';
import { palette } from './palette';
import { type Finish, patterns, plainTheme, type Theme } from './themes';

export interface PartLook {
  readonly top: Finish;
  readonly wall: Finish;
  /** The colour of its sign. */
  readonly colour: string;
}

const blend = (from: string, to: string, share: number): string =>
  `#${new Color(from).lerp(new Color(to), share).getHexString()}`;

function colourByUse(part: Part): string | undefined {
  if (part.color) return part.color;
  if (part.tags.includes('foe')) return palette.foe;
  if (part.moves) return palette.mover;
  if (part.friction < 0.5) return palette.ice;
  return part.tags.includes('climb') ? palette.zones.climb : undefined;
}

/** Chooses how each part is painted. In a built-in place, a tag that names a pattern chooses that pattern. */
export class Finishes {
  private readonly labels: string[] = [];

  constructor(private readonly theme: Theme) {}

  of(part: Part): PartLook {
    const { top, wall } = this.theme;
    const isPlain = this.theme === plainTheme;
    const own =
      colourByUse(part) ?? (isPlain && part.kind === 'mesh' && !part.label ? palette.level : undefined);
    const colour = own ?? this.colourByLabel(part.label) ?? wall[1];
    if (isPlain)
      return own || part.label
        ? { top: ['grid', colour], wall: ['grid', colour], colour }
        : { top, wall, colour };
    const tagged = patterns.find((pattern) => part.tags.includes(pattern)) ?? this.patternByUse(part);
    if (own) return { top: [tagged ?? 'paving', own], wall: [tagged ?? 'masonry', own], colour };
    // An obstacle is built of the place's own stone, tinted like its sign.
    return {
      top: [top[0], blend(top[1], colour, part.label && top[0] !== 'grass' ? 0.15 : 0)],
      wall: [wall[0], blend(wall[1], colour, 0.18)],
      colour,
    };
  }

  private patternByUse({ tags, friction, moves, kind }: Part): Finish[0] | undefined {
    if (tags.includes('climb')) return 'grass';
    if (friction < 0.5 || tags.includes('foe') || kind === 'sphere') return 'plain';
    return moves ? 'grid' : undefined;
  }

  private colourByLabel(label: string): string | undefined {
    if (!label) return undefined;
    if (!this.labels.includes(label)) this.labels.push(label);
    return palette.obstacles[this.labels.indexOf(label) % palette.obstacles.length];
  }
}
