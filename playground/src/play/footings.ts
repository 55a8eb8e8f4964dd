import { Character, Settings, type World } from 'surefoot';
import { type Frame, frameOf } from './frame';

export const footingsHz = 60;
/** Where the three start, on the blocks of scenes/footings.toml, and where those blocks end (m). */
const start = { y: 1, z: -1.7 };
const edge = -0.5;
/** Of a full stick: a walk up to the edge, and a creep over it, slow enough to watch. */
const [approach, creep] = [0.22, 0.02];
const seconds = 6.5;

export interface Walker {
  readonly name: string;
  readonly colour: string;
  /** One walk, which is shown again and again. */
  readonly frames: readonly Frame[];
}

/** Three characters that differ only in their footing, given the same input. */
export function walkOffTheEdge(world: World): Walker[] {
  const footings = [
    ['round', '#f2a61c'],
    ['flat', '#1fa596'],
    ['point', '#8f66dd'],
  ] as const;
  return footings.map(([name, colour], index) => {
    const blueprint = Settings.preset().with({ 'ground.footing': name }).compile();
    const character = new Character(blueprint, { x: 2 * index - 2, ...start }, 180);
    character.sense(world);
    const frames = [frameOf(character, 0)];
    for (let tick = 1; tick <= seconds * footingsHz; tick++) {
      const { y, z } = character.position;
      const forward = y < 0.1 || tick < footingsHz / 2 ? 0 : z < edge - 0.1 ? approach : creep;
      character.step(world, { move: { forward } }, 1 / footingsHz);
      frames.push(frameOf(character, tick, frames.at(-1)));
    }
    return { name, colour, frames };
  });
}
