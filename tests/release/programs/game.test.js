// A game written against release 0.1.0. Do not change it: it must pass with every later release.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Character, Crowd, FixedStep, presets, Settings, Shape, SurefootError, World } from 'surefoot';
import {
  init,
  Level,
  loadSettings,
  readState,
  Runner,
  Scenario,
  writeSettings,
  writeState,
} from 'surefoot/files';

await init();

const dt = 1 / 60;
const forward = { move: { forward: 1 } };
const at = (x, y, z) => ({ x, y, z });
const sample = (path) => readFileSync(new URL(`../v1/${path}`, import.meta.url));
const run = (hero, world, input, ticks) =>
  Array.from({ length: ticks }, () => hero.step(world, input, dt)).flat();

/** A hull rests up to 5 mm from what it touches. */
function near(found, { x, y, z }) {
  assert.ok(Math.hypot(found.x - x, found.y - y, found.z - z) < 0.006, JSON.stringify(found));
}

function yard() {
  const world = new World();
  world.addBox(at(-50, -1, -50), at(50, 0, 50), { id: 7, tags: ['grass'] });
  world.add(Shape.box(at(5, 5, 1)), { id: 9, position: at(0, 0, -9) });
  return world;
}

test('0.1.0: a character walks, rides, jumps and rewinds', () => {
  const world = yard();
  const settings = Settings.preset('default').with({ 'movement.speed': 4 });
  const hero = new Character(settings.compile(), at(0, 0, 0), 0);
  run(hero, world, forward, 60);
  near(hero.position, at(0, 0, -4));
  near(hero.pose(0.5).position, at(0, 0, -4 + 2 * dt));
  assert.deepEqual([hero.active, hero.ground().surface.tags], [['locomotion'], ['grass']]);
  run(hero, world, forward, 60);
  near(hero.position, at(0, 0, -7.7));
  assert.equal(hero.contacts()[0].collider, 9);
  assert.equal(hero.request(world, 'stop', 'crouch').reason, 'not_active');

  world.move(7, { position: at(0.25, -0.5, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } });
  run(hero, world, {}, 1);
  near(hero.position, at(0.25, 0, -7.7));
  world.beginTick();
  run(hero, world, {}, 1);

  const [state, snapshot, hash] = [hero.save(), writeState(hero), hero.hash()];
  assert.ok(run(hero, world, { buttons: ['jump'] }, 30).some((event) => event.type === 'jumped'));
  near(hero.position, at(0.25, 3.75, -7.7));
  hero.restore(state);
  assert.equal(hero.hash(), hash);
  hero.teleport(at(9, 0, 9));
  hero.addImpulse(at(0, 5, 0));
  readState(hero, snapshot);
  assert.equal(hero.hash(), hash);
});

test('0.1.0: queries, a crowd and a clock', () => {
  const world = yard();
  near(world.ray(at(0, 1, 0), at(0, 0, -10)).point, at(0, 1, -8));
  near(world.overlap({ shape: 'capsule', radius: 0.5, height: 2 }, at(0, -0.2, 0)).normal, at(0, 1, 0));
  const crowd = new Crowd({ standOnHeads: false, separationSpeed: 3 });
  const id = crowd.add(Settings.preset().compile(), at(0, 0, 0));
  const clock = new FixedStep(60, 8);
  for (const input of clock.ticks(6.5 * dt, forward)) {
    crowd.setInput(id, input);
    crowd.step(world, clock.dt);
  }
  near(crowd.character(id).position, at(0, 0, -0.5));
  assert.ok(presets().includes('traversal_adventure'));
  assert.throws(() => Settings.preset().with({ 'hull.radius': -1 }), SurefootError);
});

test('0.1.0: its files open', () => {
  assert.equal(Level.load('scenes/every_table.toml', sample).goals[0].name, 'home');
  const settings = loadSettings('settings/written_by_hand.toml', sample);
  assert.equal(loadSettings('a.toml', { 'a.toml': writeSettings(settings) }).get('hull.radius'), 0.25);
  const runner = new Runner(Scenario.load('runs/lift.toml', sample));
  while (runner.scripted) runner.step();
  assert.ok(Math.abs(runner.character.position.y - 4) < 0.006);
  assert.ok(runner.write().includes(runner.character.hash()));
});
