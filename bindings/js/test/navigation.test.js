import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as sf from 'surefoot/full';
import { at, dt, near } from './support.js';

await sf.init();
const { Character, Follower, Navigator, Settings, Traffic, World } = sf;
const blueprint = Settings.preset().compile();
const [start, goal] = [at(0, 0, 4), at(0, 0, -5)];

/** Two floors with a gap of 1.5 m between them, from z = 0 to z = -1.5. */
function chasm() {
  const world = new World();
  world.addBox(at(-3, -1, 0), at(3, 0, 6));
  world.addBox(at(-3, -1, -7), at(3, 0, -1.5));
  return world;
}

function follow(follower, navigator, world, hero, ticks) {
  for (let tick = 0; tick < ticks; tick++) hero.step(world, follower.update(navigator, world, hero, dt), dt);
}

test('a path shows its jump, and a follower makes it, also after a rewind', () => {
  const world = chasm();
  const shares = [];
  const navigator = Navigator.bake(world, blueprint, {
    seeds: [start],
    progress: (share) => shares.push(share),
  });
  assert.equal(shares.at(-1), 1);
  const path = navigator.findPath(start, goal);
  const links = path.waypoints
    .filter(({ link }) => link !== undefined)
    .map(({ link }) => navigator.links()[link]);
  assert.deepEqual(
    links.map(({ kind, button }) => [kind, button]),
    [['jump', 'jump']],
  );
  assert.ok(links[0].takeOff.z > -0.31 && links[0].landing.z < -1.19);
  assert.ok(navigator.debugShapes().some(({ label }) => label === 'jump'));

  const hero = new Character(blueprint, start);
  const follower = new Follower();
  follower.goTo(goal);
  follow(follower, navigator, world, hero, 10);
  assert.equal(follower.link().kind, 'jump');
  assert.ok(follower.ahead().length > 0 && follower.secondsLeft(hero) < path.seconds);
  const [saved, memory] = [hero.save(), new Follower().assign(follower)];
  follow(follower, navigator, world, hero, 240);
  assert.equal(follower.status, 'arrived');
  near(hero.position, goal, 0.3);
  const hash = hero.hash();
  hero.restore(saved);
  follow(follower.assign(memory), navigator, world, hero, 240);
  assert.equal(hero.hash(), hash);
});

test('costs forbid, a rebake sees a bridge, and a stale graph is refused', () => {
  const world = chasm();
  const navigator = Navigator.bake(world, blueprint);
  const stored = navigator.write(world);
  assert.equal(Navigator.read(stored, world, blueprint).hash(), navigator.hash());
  const timid = navigator.copy();
  timid.setCost('jump', Infinity);
  assert.equal(timid.whyNotReachable(start, goal), 'forbidden');
  assert.match(sf.explainNavReason('forbidden'), /is forbidden/);
  near(timid.nearestReachable(start, goal), at(0, 0, 0), 0.45);
  assert.ok(navigator.canReach(start, goal));

  const bridge = { min: at(-1, -1, -1.5), max: at(1, 0, 0) };
  world.addBox(bridge.min, bridge.max);
  timid.rebake(world, bridge);
  assert.ok(timid.canReach(start, goal));
  assert.throws(() => Navigator.read(stored, world, blueprint), /level/);
  assert.throws(() => timid.setCost('mud', NaN), /factor/);
  assert.throws(() => Navigator.bake(world, blueprint, { seed: start }), /has no "seed"/);
});

test('a follower walks round the player, and rides a lift that is in the world', () => {
  const world = new World();
  world.addBox(at(-3, -1, 0), at(3, 0, 6));
  world.addBox(at(-3, 4, -8), at(3, 5, -2));
  const stop = (y) => ({ position: at(0, y - 0.1, -1) });
  const lift = world.add(sf.Shape.box(at(1, 0.1, 1)), stop(0));
  const lifts = [{ collider: lift, stops: [stop(0), stop(5)], speed: 2.5 }];
  const navigator = Navigator.bake(world, blueprint, { seeds: [start], lifts });
  const [hero, player] = [start, at(0, 0, 2)].map((feet) => new Character(blueprint, feet));
  const [follower, traffic] = [new Follower(), new Traffic()];
  follower.goTo(at(0, 5, -6));
  let closest = Infinity;
  for (let tick = 0; tick < 600; tick++) {
    world.beginTick();
    world.move(lift, stop(Math.min(Math.max((tick * dt - 3) * 2.5, 0), 5)));
    traffic.clear();
    traffic.add(player);
    traffic.add(hero, follower);
    hero.step(world, follower.update(navigator, world, hero, dt, traffic), dt);
    closest = Math.min(closest, Math.hypot(hero.position.x, hero.position.z - 2));
  }
  near(hero.position, at(0, 5, -6), 0.3);
  assert.ok(closest > 0.55, `it came within ${closest} m`);
});
