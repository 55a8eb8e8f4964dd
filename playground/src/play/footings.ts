import { Character, Settings, type World } from 'surefoot';
import { type Frame, frameOf } from './frame';

export const footingsHz = 60;
/** The default hull's radius (m). */
export const footRadius = 0.3;
/** The top of the blocks in scenes/footings.toml, and the line that the three walk along, toward +X (m). */
export const blockTop = 1;
const line = -2.5;
const runUp = 0.7;
/** Of a full stick: a walk up to the edge, and a creep over it, slow enough to watch. */
const [approach, creep] = [0.2, 0.02];
/** They stop this far past the edge (m), where the three differ most, for this long (s). */
const halt = { past: 0.19, seconds: 2.5 };
const seconds = 9;

const footings = [
  { name: 'round', colour: '#f2a61c', edge: -2.6 },
  { name: 'flat', colour: '#1fa596', edge: 0 },
  { name: 'point', colour: '#9a72e8', edge: 2.6 },
] as const;

export type Walker = (typeof footings)[number] & {
  /** One walk, which is shown again and again. */
  readonly frames: readonly Frame[];
};

/** Three characters that differ only in their footing, and that walk in the same way. */
export function walkOffTheEdge(world: World): Walker[] {
  return footings.map((footing) => {
    const blueprint = Settings.preset().with({ 'ground.footing': footing.name }).compile();
    const character = new Character(blueprint, { x: footing.edge - runUp, y: blockTop, z: line }, -90);
    character.sense(world);
    const frames = [frameOf(character, 0)];
    let halted = 0;
    for (let tick = 1; tick <= seconds * footingsHz; tick++) {
      const { x, y } = character.position;
      const past = x - footing.edge;
      const isHalted =
        past > halt.past && y > blockTop - 0.1 && character.grounded && halted++ < halt.seconds * footingsHz;
      const forward = y < 0.1 || tick < footingsHz / 2 || isHalted ? 0 : past < -0.1 ? approach : creep;
      character.step(world, { move: { forward } }, 1 / footingsHz);
      frames.push(frameOf(character, tick, frames.at(-1)));
    }
    return { ...footing, frames };
  });
}
