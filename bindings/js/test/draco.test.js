import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Level } from 'surefoot/files';
import { dracoTriangle } from './draco-triangle.js';
import { at, near } from './support.js';

test("with `lazy`, Draco's decoder is loaded only for a file that needs it", async () => {
  await init({ draco: 'lazy' });
  const files = { 'a.gltf': await dracoTriangle(), 'b.obj': 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3' };
  await Level.loadAsync('b.obj', files);
  await assert.rejects(Level.loadAsync('c.obj', files), /no such file/);
  assert.throws(() => Level.load('a.gltf', files), /a\.gltf needs Draco's decoder.*loadAsync/);
  const world = (await Level.loadAsync('a.gltf', files)).createWorld();
  near(world.ray(at(0, 5, 0), at(0, -9, 0)).point, at(0, 2, 0));
});
