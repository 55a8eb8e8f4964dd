import process from 'node:process';
import { getHeapSpaceStatistics } from 'node:v8';

/** With these flags, nothing is collected during a round, so the growth of the heap is all of its garbage. */
export const nodeFlags = ['--expose-gc', '--min-semi-space-size=64', '--max-semi-space-size=64'];

const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/** The microseconds of CPU and the bytes of garbage of some ticks. */
export function measure(run, firstTick, ticks) {
  globalThis.gc({ type: 'minor' });
  const start = process.cpuUsage();
  const before = youngBytes();
  for (let tick = firstTick; tick < firstTick + ticks; tick++) run(tick);
  const bytes = youngBytes() - before;
  const { user, system } = process.cpuUsage(start);
  return { micros: user + system, bytes };
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
