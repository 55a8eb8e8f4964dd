import assert from 'node:assert/strict';

export const at = (x, y, z) => ({ x, y, z });

/** Numbers, vectors or lists of numbers. A hull rests up to 5 mm from what it touches. */
export function near(found, expected, tolerance = 0.006) {
  const [a, b] = [found, expected].map((value) =>
    typeof value === 'object' ? Object.values(value) : [value],
  );
  const close = a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance);
  assert.ok(close, `${JSON.stringify(found)} is not near ${JSON.stringify(expected)}`);
}
