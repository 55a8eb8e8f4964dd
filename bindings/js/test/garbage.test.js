import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import process from 'node:process';
import { test } from 'node:test';
import { nodeFlags } from '../bench/measure.js';

const program = `
  import { init } from 'surefoot';
  import { measure } from './measure.js';
  import { surefootCrowd, surefootInPlace, surefootPlain } from './walkers.js';
  await init();
  const starts = Array.from({ length: 50 }, (_, i) => ({ x: i + 0.5, y: 0.5, z: 0.5 }));
  const level = { vertices: [-900, 0, -900, 0, 0, 900, 900, 0, -900], starts };
  const bytes = [surefootPlain, surefootInPlace, surefootCrowd].map((make) => {
    const { run } = make(level);
    // Code makes garbage until it has been optimised, so the best round counts.
    return Math.min(...Array.from({ length: 12 }, (_, round) => measure(run, 240 * round, 240).bytes)) / (240 * 50);
  });
  console.log(JSON.stringify(bytes));`;

test('step and position leave under 200 bytes a tick, and the other forms leave none', () => {
  const flags = [...nodeFlags, '--no-concurrent-recompilation', '--input-type=module', '-e', program];
  const [plain, ...others] = JSON.parse(
    execFileSync(process.execPath, flags, { cwd: new URL('../bench', import.meta.url) }),
  );
  assert.ok(plain < 200, `${plain} bytes`);
  // The measurement itself allocates a few kilobytes, and the smallest object has 12 bytes.
  assert.ok(Math.max(...others) < 1, `${others} bytes`);
});
