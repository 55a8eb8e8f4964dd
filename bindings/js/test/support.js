import assert from 'node:assert/strict';
import { World } from 'surefoot';

export const at = (x, y, z) => ({ x, y, z });

/** Numbers, vectors or lists of numbers. A hull rests up to 5 mm from what it touches. */
export function near(found, expected, tolerance = 0.006) {
  const [a, b] = [found, expected].map((value) =>
    typeof value === 'object' ? Object.values(value) : [value],
  );
  const close = a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance);
  assert.ok(close, `${JSON.stringify(found)} is not near ${JSON.stringify(expected)}`);
}

export const dt = 1 / 60;
export const forward = { move: { forward: 1 } };

/** Its id is 7. */
export function floor() {
  const world = new World();
  world.addBox(at(-50, -1, -50), at(50, 0, 50), { id: 7, tags: ['grass'] });
  return world;
}

/** Returns the events of all the ticks. */
export const run = (hero, world, input, ticks) =>
  Array.from({ length: ticks }, () => hero.step(world, input, dt)).flat();
