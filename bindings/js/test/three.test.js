// `addObject`, against three.js's own ray casts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, World } from 'surefoot';
import * as THREE from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
import { at, near } from './support.js';

await init();

const cube = (x = 0, size = 1) => new THREE.Mesh(new THREE.BoxGeometry(size, size, size)).translateX(x);

function topOf(object, options) {
  const world = new World();
  world.addObject(object, options);
  return (x, z = 0.1) => world.ray(at(x, 20, z), at(0, -40, 0))?.point.y;
}

test('a rotated mesh under a parent with a non-uniform scale is where it is drawn', () => {
  const mesh = cube(0.5, 2).rotateZ(0.6).rotateY(0.4);
  const parent = new THREE.Group().add(mesh).rotateY(0.2);
  parent.scale.set(4, 1, 2);
  for (const top of [topOf(mesh), topOf(parent)]) {
    for (const x of [-1, 0, 1, 2, 3, 4]) {
      const [hit] = new THREE.Raycaster(
        new THREE.Vector3(x, 20, 0.1),
        new THREE.Vector3(0, -1, 0),
      ).intersectObject(mesh);
      near(top(x), hit.point.y, 1e-4);
    }
  }
});

test('each instance of a BatchedMesh has its own geometry and place', () => {
  const batch = new THREE.BatchedMesh(4, 100, 200);
  const [small, large] = [1, 2].map((size) => batch.addGeometry(new THREE.BoxGeometry(size, size, size)));
  const ids = [small, small, large].map((geometry) => batch.addInstance(geometry));
  ids.forEach((id, i) => batch.setMatrixAt(id, new THREE.Matrix4().makeTranslation(5 * (i + 1), 0, 0)));
  batch.deleteInstance(ids[1]);
  const top = topOf(batch);
  near([top(5), top(15)], [0.5, 1]);
  assert.deepEqual([top(0), top(10)], [undefined, undefined]);
});

test('only the draw range, and the finest level of an LOD, collide', () => {
  const mesh = cube();
  // A box's fourth face is its underside.
  mesh.geometry.setDrawRange(18, 6);
  near(topOf(mesh)(0), -0.5);
  near(topOf(new THREE.LOD().addLevel(cube(0, 4), 50).addLevel(cube(0, 2), 0))(0), 1);
});

test('a hidden mesh collides, but a sky, a line and what is filtered out do not', () => {
  const [hidden, marked, named] = [cube(0), cube(2), cube(4)];
  hidden.visible = false;
  marked.userData.collide = false;
  named.name = 'grass';
  const sky = new Sky();
  sky.scale.setScalar(30);
  const line = new THREE.LineSegments(new THREE.BoxGeometry()).translateX(6);
  const top = topOf(new THREE.Scene().add(hidden, marked, named, sky, line), {
    filter: ({ name }) => name !== 'grass',
  });
  near(top(0), 0.5);
  assert.deepEqual([top(2), top(4), top(6)], [undefined, undefined, undefined]);
  assert.throws(() => topOf(line), /no triangles/);
});
