// What callers naturally pass is accepted, and the rest gets an error that names the cause.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Character, Crowd, init, Settings, World } from 'surefoot';
import { BoxGeometry, Euler, Object3D, Quaternion, Vector2, Vector3 } from 'three';
import { at, dt, floor, forward, near, run } from './support.js';

await init();
const plain = Settings.preset().compile();

function hashAfter(input) {
  const hero = new Character(plain, at(0, 0, 0), 30);
  run(hero, floor(), input, 10);
  return hero.hash();
}

test('an id that is no whole number never means collider 0', () => {
  const [world, hero, crowd] = [new World(), new Character(plain, at(0, 9, 0)), new Crowd()];
  world.addBox(at(-9, -1, -9), at(9, 0, 9), { id: 0 });
  hero.step(world, {}, dt);
  for (const id of [hero.ground().surface.collider, NaN, null, 0.5, '0', -1, 2 ** 32]) {
    for (const call of ['remove', 'collider', 'move', 'teleport']) {
      assert.throws(() => world[call](id, at(0, 5, 0)), /an id must be a whole number/, `${call}(${id})`);
    }
    assert.throws(() => hero.ignore(id), /an id/);
    assert.throws(() => crowd.setInput(id, {}), /an id/);
    assert.throws(() => world.ray(at(0, 1, 0), at(0, -2, 0), { ignored: [id] }), /an id/);
  }
  assert.throws(() => world.addBox(at(0, 0, 0), at(1, 1, 1), { id: NaN }), /id must be/);
  near(world.ray(at(0, 1, 0), at(0, -2, 0)).point, at(0, 0, 0));
});

test('move takes an Euler in any order, a bare vector and a three.js object', () => {
  const world = floor();
  for (const order of ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY']) {
    const rotation = new Euler(0.3, 1.1, -0.7, order);
    world.move(7, { position: at(1, 2, 3), rotation });
    near(world.collider(7).rotation, new Quaternion().setFromEuler(rotation).toArray(), 1e-12);
  }
  const { rotation } = world.collider(7);
  world.move(7, new Vector3(4, 5, 6));
  assert.deepEqual([world.collider(7).position, world.collider(7).rotation], [at(4, 5, 6), rotation]);
  const child = new Object3D().translateX(1);
  new Object3D().translateY(2).add(child);
  world.teleport(7, child);
  near(world.collider(7).position, at(1, 2, 0));
  assert.throws(() => world.move(7, [1, 2, 3]), /must be \{ position, rotation \} or a vector/);
  assert.throws(() => world.move(7, { position: at(0, 0, 0), rotation: at(0, 1, 0) }), /quaternion.*Euler/);
});

test('each natural form of an input gives the same tick', () => {
  const wanted = hashAfter({ move: { right: 0.5, forward: 0.25 }, buttons: ['jump'] });
  assert.notEqual(wanted, hashAfter({}));
  for (const buttons of [new Set(['jump']), { jump: true, crouch: false }]) {
    assert.equal(hashAfter({ move: new Vector2(0.5, 0.25), buttons }), wanted);
  }
  assert.equal(hashAfter({ ...forward, yaw: null, pitch: undefined, buttons: null }), hashAfter(forward));
});

test('any other input names its fault, and changes nothing', () => {
  const [world, hero] = [floor(), new Character(plain)];
  const before = hero.hash();
  for (const [input, cause] of [
    [{ jump: true }, /has no "jump"; it takes move, buttons/],
    [{ move: { forwards: 1 } }, /move must be .*forwards/],
    [{ move: new Vector3(0, 0, 1) }, /move must be .*Vector3/],
    [{ move: [0, 1] }, /move must be/],
    [{ yaw: '90' }, /yaw must be a number/],
    [{ buttons: new Map() }, /buttons must be/],
    [{ requests: [{ action: 'begin', target: 'jump' }] }, /"begin" is not one of: start/],
    [undefined, /an input must be an object/],
  ]) {
    assert.throws(() => hero.step(world, input, dt), cause);
  }
  assert.throws(() => hero.step(world, {}), /dt must be a number/);
  assert.throws(() => new Crowd().step(world), /dt must be a number/);
  assert.equal(hero.hash(), before);
});

test('a result is never shared, and can be written into a three.js object', () => {
  const hero = new Character(plain, at(1, 2, 3), 90);
  for (const key of ['position', 'velocity', 'up', 'hull']) {
    const before = { ...hero[key] };
    Object.assign(hero[key], { x: 99, radius: 99 });
    assert.deepEqual(hero[key], before);
  }
  assert.deepEqual(hero.getPosition(new Vector3()).toArray(), [1, 2, 3]);
  near(hero.pose(1, new Object3D()).quaternion.toArray(), [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
});

test("restore refuses another blueprint's state, and takes one of equal settings", () => {
  const hero = new Character(plain);
  const before = hero.hash();
  assert.throws(
    () => hero.restore(new Character(Settings.preset('surf').compile()).save()),
    /other settings/,
  );
  const slower = Settings.preset().with({ 'movement.speed': 4 }).compile();
  assert.throws(() => hero.restore(new Character(slower).save()), /other settings/);
  assert.throws(() => hero.restore(hero.save().subarray(0, 100)), /cut short/);
  assert.equal(hero.hash(), before);
  hero.restore(new Character(Settings.preset().compile(), at(1, 2, 3)).save());
  assert.deepEqual(hero.position, at(1, 2, 3));
});

test('Symbol.dispose frees an object', () => {
  const world = new World();
  world[Symbol.dispose]();
  assert.throws(() => world.ids(), /disposed/);
});

test('a BufferAttribute or a list of vectors in place of numbers gets an error that says so', () => {
  const [world, { attributes, index }] = [new World(), new BoxGeometry()];
  assert.throws(() => world.addMesh(attributes.position), /vertices must be a flat list.*`array`/);
  assert.throws(() => world.addMesh(attributes.position.array, index), /indices must be a flat list/);
  assert.throws(() => world.addMesh([at(0, 0, 0), at(1, 0, 0), at(0, 0, 1)]), /not a list of objects/);
  world.addMesh(attributes.position.array, index.array);
  near(world.bounds().max, at(0.5, 0.5, 0.5));
});

test("disposing of a member's character leaves the member in its crowd", () => {
  const crowd = new Crowd();
  const id = crowd.add(plain, at(3, 0, 0));
  crowd.character(id)[Symbol.dispose]();
  near(crowd.character(id).position, at(3, 0, 0));
  crowd.dispose();
  assert.throws(() => crowd.character(id).position, /disposed of/);
});
