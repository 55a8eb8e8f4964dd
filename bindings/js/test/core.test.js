import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  animatorIndex,
  animatorState,
  Character,
  Crowd,
  FixedStep,
  init,
  poseOf,
  presets,
  requests,
  Settings,
  Shape,
  World,
} from 'surefoot';
import { init as initFiles } from 'surefoot/files';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh } from 'three';
import { at, dt, floor, forward, near, run } from './support.js';

assert.throws(() => new World(), /call `await init\(\)` first/);
await init();

const plain = Settings.preset().compile();

const numbered = (prefix, length) => Array.from({ length }, (_, i) => `${prefix}${i}`);

/** The settings of `count` abilities, named `prefix` and a number. */
const abilities = (prefix, count, keysOf) =>
  Object.fromEntries(
    numbered(`abilities.${prefix}`, count).flatMap((ability, i) =>
      Object.entries(keysOf(i)).map(([key, value]) => [`${ability}.${key}`, value]),
    ),
  );

/** It has 64 abilities. Button `bN` runs ability `aN` during a walk, and these come after the first 32. */
function largeCharacter() {
  const settings = Settings.preset().with({
    ...abilities('k', 28, () => ({ type: 'knockback' })),
    ...abilities('a', 28, (i) => ({ type: 'speed_change', inputs: [`b${i}`], multiplier: 1, cooldown: 5 })),
  });
  return new Character(settings.compile());
}

test('the core is under 200 kB gzipped', () => {
  const size = gzipSync(readFileSync(new URL('../dist/core.wasm', import.meta.url)), { level: 9 }).length;
  assert.ok(size < 200_000, `it is ${size} bytes`);
});

test('a walk covers 5 m in a second, and knows its ground', () => {
  const [world, hero] = [floor(), new Character(plain, at(0, 0, 0), 90)];
  run(hero, world, forward, 60);
  near(hero.position, at(-5, 0, 0));
  near(hero.velocity, at(-5, 0, 0));
  near(hero.pose(0.5).position, at(-5 + 2.5 * dt, 0, 0));
  near(hero.ground().normal, at(0, 1, 0));
  assert.deepEqual(hero.ground().surface.tags, ['grass']);
  assert.equal(hero.ground().surface.collider, 7);
  assert.deepEqual(hero.active, ['locomotion']);
  assert.equal(hero.animator().state, 1);
  assert.equal(hero.animator().state, animatorState.locomotion);
  assert.equal(hero.animator().abilityIndex, animatorIndex.none);
  assert.deepEqual(hero.hull, { shape: 'capsule', radius: 0.3, height: 1.8 });
});

test('a jump at 15 m/s under 30 m/s² rises 3.75 m, and raises events', () => {
  const [world, hero] = [floor(), new Character(plain)];
  const events = run(hero, world, { buttons: ['jump'] }, 30);
  near(hero.position.y, 3.75);
  assert.equal(events.find((event) => event.type === 'jumped').name, 'jump');
  const landing = run(hero, world, {}, 40).find((event) => event.type === 'landed');
  near(landing.value, 15, 0.5);
  assert.equal(landing.collider, 7);
});

test('a refusal names its reason and what is in the way', () => {
  const [world, hero] = [floor(), new Character(plain)];
  const roof = world.addBox(at(-1, 1.5, -9), at(1, 2, -1));
  hero.sense(world);
  assert.equal(hero.request(world, 'start', 'crouch'), undefined);
  run(hero, world, forward, 60);
  hero.step(world, { buttons: ['crouch'] }, dt);
  assert.equal(hero.refusals().crouch.reason, 'no_clearance');
  assert.equal(hero.refusals().crouch.collider, roof);
  assert.equal(hero.whyNot(world, 'run', forward).reason, 'blocked_by');
  assert.match(hero.request(world, 'stop', 'crouch').sentence, /no room/);
  assert.deepEqual(hero.overlays, ['crouch']);
});

test('tryRequest is true on success', () => {
  const [world, hero] = [floor(), new Character(plain)];
  assert.equal(hero.tryRequest(world, 'stop', 'crouch'), false);
  assert.equal(hero.tryRequest(world, 'start', 'crouch'), true);
  assert.equal(hero.animator().abilityIndex, animatorIndex.heightChange);
});

test('every preset replays to the same hash from a saved state', () => {
  const world = floor();
  for (const name of presets()) {
    const hero = new Character(Settings.preset(name).compile());
    const play = () => {
      run(hero, world, { ...forward, turn: 2, buttons: ['jump'] }, 45);
      return hero.hash();
    };
    const first = play();
    const saved = hero.save();
    const second = play();
    assert.notEqual(second, first);
    hero.restore(saved);
    assert.equal(play(), second);
  }
  assert.equal(presets().length, 8);
});

test('every row of every settings table can be set to the value that it shows', () => {
  for (const name of presets()) {
    const table = Settings.preset(name).table();
    const values = (rows) => Object.fromEntries(rows.map((row) => [row.key, row.value]));
    assert.deepEqual(values(Settings.empty().with(values(table)).table()), values(table));
  }
  const row = Settings.preset().find('hull.radius');
  assert.deepEqual([row.type, row.unit, row.value], ['number', 'm', 0.3]);
  assert.equal(Settings.preset().with({ 'hull.radius': 0.5 }).without('hull.radius').get('hull.radius'), 0.3);
});

test('bad input throws with its cause, and changes nothing', async () => {
  const [world, hero] = [floor(), new Character(plain)];
  const before = hero.hash();
  assert.throws(() => Settings.preset('surff'), /did you mean 'surf'/);
  assert.throws(() => Settings.preset().with({ 'hull.radios': 1 }), /hull\.radius/);
  assert.throws(() => Settings.preset().with({ 'motor.up': [0, 'x', 0] }), /motor\.up/);
  assert.throws(() => Settings.preset().with({ 'hull.height': 0.5 }).compile(), /hull\./);
  assert.throws(() => hero.step(world, { move: { forward: NaN } }, dt), /finite/);
  assert.throws(() => hero.step(world, {}, undefined), /dt/);
  assert.throws(() => hero.step(hero, {}, dt), /World/);
  assert.throws(() => hero.step(world, { buttons: numbered('b', 33) }, dt), /33 buttons.*limit is 32/);
  assert.throws(() => hero.teleport([1, 2, 3]), /x/);
  assert.throws(() => world.addMesh([0, 0, 0, 1]), /three/);
  assert.throws(() => world.addMesh([0, 0, 0, 1, 0, 0, 0, 0, 1], [0, 1, 3]), /index|vertex/);
  assert.equal(hero.hash(), before);
  world.dispose();
  assert.throws(() => hero.step(world, {}, dt), /disposed/);
  await assert.rejects(initFiles(), /in place of/);
});

test('cylinders, planes, holes and one-sided meshes are where geometry says', () => {
  const world = new World();
  world.add(Shape.plane());
  world.add(Shape.cylinder(1, 2), { position: at(0, 1, -5) });
  const field = Shape.heightField([2, 2, 2, 2, 2, 2], 3, [2, 5], [1, 0]);
  const roof = world.add(field, { position: at(10, 0, 0), oneSided: true });
  near(world.ray(at(0.6, 1, 0), at(0, 0, -10)).point, at(0.6, 1, -4.2));
  near(world.ray(at(13, 3, 4), at(0, -4, 0)).point, at(13, 2, 4));
  near(world.ray(at(11, 3, 4), at(0, -4, 0)).point, at(11, 0, 4));
  assert.equal(world.ray(at(13, 1, 4), at(0, 4, 0)), undefined);
  assert.equal(world.collider(roof).oneSided, true);
  assert.throws(() => Shape.heightField([0, 0, 0, 0], 2, 1, [0, 0]), /2 hole flags for 1 cells/);
});

test('queries find what geometry says', () => {
  const world = floor();
  const ball = world.add(Shape.sphere(1), { position: at(0, 1, -5), layer: 'props' });
  const pool = world.addBox(at(9, 0, 9), at(11, 2, 11), { zone: 'water' });
  const hull = { shape: 'capsule', radius: 0.5, height: 2 };
  near(world.ray(at(0, 1, 0), at(0, 0, -10)).point, at(0, 1, -4));
  assert.equal(world.ray(at(0, 1, 0), at(0, 0, -10)).surface.layer, 'props');
  assert.equal(world.ray(at(0, 1, 0), at(0, 0, -10), { ignored: [ball] }), undefined);
  assert.equal(world.ray(at(0, 1, 0), at(0, 0, -10), { layers: ['default'] }), undefined);
  near(world.sweep(hull, at(0, 0.01, 0), at(0, 0, -10)).fraction, 0.35);
  near(world.overlap(hull, at(5, -0.2, 5)).depth, 0.2);
  assert.deepEqual(world.triggers(hull, at(10, 0, 10)), [pool]);
  assert.equal(world.collider(pool).zone, 'water');
  assert.deepEqual(world.ids().sort(), [7, ball, pool].sort());
  near(world.bounds().max, at(50, 2, 50));
});

test('a three.js object keeps its nested, scaled and instanced transforms, and can move', () => {
  const cubes = new InstancedMesh(new BoxGeometry(), undefined, 2);
  cubes.setMatrixAt(1, new Matrix4().makeTranslation(3, 1, 0));
  const group = new Group().add(cubes, new Mesh(new BoxGeometry().toNonIndexed()).translateZ(2));
  group.position.set(100, 0, 0);
  group.rotation.y = Math.PI / 2;
  group.scale.setScalar(2);
  const world = new World();
  const id = world.addObject(group);
  const top = (x, z) => world.ray(at(x, 10, z), at(0, -20, 0))?.point.y;
  near([top(100, 0), top(100, -6), top(104, 0)], [1, 3, 1]);
  assert.equal(top(100, 6), undefined);

  const hero = new Character(plain, at(100, 1, 0));
  for (let tick = 0; tick < 60; tick++) {
    group.position.x += 2 * dt;
    world.beginTick();
    if (tick === 0) hero.sense(world);
    world.move(id, poseOf(group));
    hero.step(world, {}, dt);
  }
  near(hero.position, at(102, 1, 0));
});

test('a fixed step keeps a press that is shorter than a tick', () => {
  const clock = new FixedStep(50);
  assert.deepEqual(clock.ticks(0.005, { buttons: ['jump'], turn: 3 }), []);
  const due = clock.ticks(0.045, { turn: 4, yaw: 10 });
  assert.deepEqual(
    due.map((input) => input.buttons),
    [['jump'], []],
  );
  near(clock.fraction, 0.5);
  near(due[0].yaw + due[0].turn, 14);
});

test('a character with more than 32 abilities names those that run and those that were refused', () => {
  const [world, hero] = [floor(), largeCharacter()];
  assert.equal(hero.blueprint.abilities.indexOf('a0'), 32);
  for (let i = 0; i < 28; i++) {
    const press = { ...forward, buttons: [`b${i}`] };
    hero.step(world, press, dt);
    assert.deepEqual(hero.active, [`a${i}`, 'locomotion']);
    hero.step(world, forward, dt);
    hero.step(world, press, dt);
    assert.deepEqual(Object.keys(hero.refusals()), [`a${i}`]);
  }
});

test('up to 32 buttons can be down', () => {
  const [world, hero] = [floor(), largeCharacter()];
  hero.step(world, { ...forward, buttons: numbered('b', 28) }, dt);
  assert.deepEqual(new Set(hero.active), new Set([...numbered('a', 28), 'locomotion']));
  const buttons = numbered('b', 32);
  assert.deepEqual(new FixedStep().ticks(1.5 * dt, { buttons })[0].buttons, buttons);
});

test('a state of more than 512 bytes is saved and restored', () => {
  const keys = abilities('k', 56, () => ({ type: 'knockback', concurrent: true, group: '' }));
  const [world, hero] = [floor(), new Character(Settings.preset().with(keys).compile())];
  for (const name of numbered('k', 56)) hero.request(world, 'force_start', name);
  hero.step(world, forward, dt);
  const [saved, hash, active] = [hero.save(), hero.hash(), hero.active];
  assert.ok(saved.length > 512, `it is ${saved.length} bytes`);
  run(hero, world, forward, 60);
  hero.restore(saved);
  assert.equal(hero.hash(), hash);
  assert.deepEqual(hero.active, active);
});

test('members of a crowd block each other', () => {
  const [world, crowd] = [floor(), new Crowd()];
  const ids = [crowd.add(plain, at(0, 0, 2)), crowd.add(plain, at(0, 0, -2), 180)];
  const first = crowd.character(ids[0]);
  near(first.position.z, 2);
  const saved = first.save();
  crowd.setInput(ids[0], forward);
  for (let tick = 0; tick < 60; tick++) crowd.step(world, dt);
  near(first.position.z - crowd.character(ids[1]).position.z, 0.6, 0.02);
  near(crowd.poses()[7 * crowd.ids().indexOf(ids[0]) + 2], first.position.z);
  first.restore(saved);
  near(first.position.z, 2);
  crowd.remove(ids[0]);
  assert.throws(() => first.hash(), /disposed/);
});

test('a modifier halves the speed until it is removed, and a layered move reaches its mark', () => {
  const [world, hero] = [floor(), new Character(plain)];
  assert.equal(hero.request(world, requests.multiply('mud', 'speed', 0.5)), undefined);
  run(hero, world, forward, 60);
  near(hero.position, at(0, 0, -2.5));
  assert.deepEqual([hero.hasModifier('mud'), hero.modified('speed', 8)], [true, 4]);
  hero.step(world, { requests: [requests.remove('mud'), requests.moveTo('door', at(3, 0, 4), 0.5)] }, dt);
  assert.deepEqual([hero.hasModifier('mud'), hero.hasLayeredMove('door')], [false, true]);
  assert.equal(run(hero, world, {}, 40).find((event) => event.type === 'move_ended').name, 'door');
  near(hero.position, at(3, 0, 4));
});

test('a contact has its speed of impact', () => {
  const [world, hero] = [floor(), new Character(plain, at(0, 0, 0), 60)];
  world.addBox(at(-50, 0, -2), at(50, 3, -1));
  for (let tick = 0; tick < 60 && !hero.contact(0); tick++) hero.step(world, forward, dt);
  near(hero.contacts()[0].speed, 2.5);
});

test('typed arrays give a crowd its inputs, and receive its poses', () => {
  const [world, crowd] = [floor(), new Crowd()];
  crowd.add(plain, at(0, 0, 0));
  crowd.add(plain, at(9, 0, 0));
  crowd.setInputs(Float32Array.of(0, 1, 90, 0, 0, 0, NaN, 2), ['crouch', 'jump']);
  for (let tick = 0; tick < 30; tick++) crowd.step(world, dt);
  const poses = crowd.poses(1, new Float32Array(14));
  near([...poses], [-2.5, 0, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2, 9, 3.75, 0, 0, 0, 0, 1]);
  assert.throws(() => crowd.setInputs(new Float32Array(4)), /take 8 numbers/);
});

test('a call that the core lacks names the module that has it', () => {
  assert.throws(() => new Crowd().save(), /needs "surefoot\/full"/);
});

test('a preset or a kind that the core module leaves out says where it is', () => {
  assert.throws(() => Settings.preset('parkour'), /"parkour" needs "surefoot\/full"/);
  for (const values of [{ 'abilities.vault.max_height': 1 }, { 'abilities.hop.type': 'vault' }]) {
    assert.throws(() => Settings.preset().with(values).compile(), /"vault" needs "surefoot\/full"/);
  }
});
