// node speed.js MAPS.pk3 [MAP]: the time and garbage of a character's tick, beside Jolt.js and Rapier.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { json } from 'node:stream/consumers';
import { measure, median, nodeFlags } from './measure.js';
import * as walkers from './walkers.js';

const [path, map = 'oa_dm1'] = process.argv.slice(2);
const [count, warmUp, rounds, ticks] = [100, 600, 30, 60];

/** The map's solid triangles, and places to start from. Reading it takes the large module, and a process has one. */
async function readLevel() {
  const files = await import('surefoot/files');
  await files.init({ draco: 'lazy' });
  const level = files.Level.load(path, readFileSync, { map });
  const solids = level.parts.filter((part) => !part.trigger && !part.moves);
  const vertices = solids.flatMap(({ id }) => {
    const offset = Object.values(level.poseAt(id, 0).position);
    return Array.from(level.triangles(id), (value, i) => value + offset[i % 3]);
  });
  const starts = Array.from({ length: count }, (_, i) => level.spawns[i % level.spawns.length].position);
  return { vertices, starts, floor: level.bounds.min.y };
}

/** Each table has a process of its own, because a maker that is called twice gives slower code. */
async function compare(level, module, blocking) {
  await (await import(module)).init();
  const makers = {
    'Jolt.js': () => walkers.joltWalkers(level, blocking),
    ...(!blocking && {
      Rapier: walkers.rapierWalkers,
      'step, position': walkers.surefootPlain,
      'tick, getPosition': walkers.surefootInPlace,
    }),
    'Crowd, typed arrays': () => walkers.surefootCrowd(level, blocking),
  };
  const entries = [];
  for (const [name, make] of Object.entries(makers))
    entries.push({ name, results: [], ...(await make(level)) });
  for (const { run } of entries) measure(run, 0, warmUp);
  for (let round = 0; round < rounds; round++) {
    for (const { run, results } of entries) results.push(measure(run, warmUp + round * ticks, ticks));
  }
  const each = (results, key) => median(results.map((result) => result[key])) / (count * ticks);
  const rows = entries.map(({ name, results, feet }) => [
    name,
    {
      'µs a tick': Number(each(results, 'micros').toFixed(2)),
      'times Jolt.js': Number(
        median(results.map((result, i) => entries[0].results[i].micros / result.micros)).toFixed(2),
      ),
      'bytes a tick': Math.round(each(results, 'bytes')),
      'fell out': feet().filter(({ y }) => y < level.floor - 1).length,
    },
  ]);
  console.log(
    `${module}, ${map}: ${level.vertices.length / 9} triangles, ${count} capsules that ${blocking ? 'block' : 'pass through'} each other, Node ${process.versions.node}`,
  );
  console.table(Object.fromEntries(rows));
}

if (globalThis.gc) {
  const { level, module, blocking } = await json(process.stdin);
  await compare({ ...level, vertices: Float32Array.from(level.vertices) }, module, blocking);
} else {
  const level = await readLevel();
  for (const module of ['surefoot', 'surefoot/full']) {
    for (const blocking of [false, true]) {
      const options = {
        input: JSON.stringify({ level, module, blocking }),
        stdio: ['pipe', 'inherit', 'inherit'],
      };
      process.exitCode ||= spawnSync(
        process.execPath,
        [...nodeFlags, ...process.argv.slice(1)],
        options,
      ).status;
    }
  }
}
