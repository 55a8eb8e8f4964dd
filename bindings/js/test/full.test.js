import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as sf from 'surefoot/full';
import { createGame } from '../example/multiplayer/shared.js';
import { at, dt, floor, forward, near, run } from './support.js';

await sf.init();
const { Character, Crowd, Settings } = sf;
const plain = Settings.preset().compile();

/** The hook is fired at tick 5, and the view then turns away, so only its memory knows the anchor. */
const swing = (tick) => ({ pitch: 20, yaw: tick < 10 ? 0 : 3 * tick, buttons: { grapple: tick >= 5 } });

test('a grapple written in JavaScript survives a rollback to any tick', () => {
  const { world, blueprint } = createGame();
  const hero = new Character(blueprint);
  const states = Array.from({ length: 100 }, (_, tick) => {
    hero.step(world, swing(tick), dt);
    return [hero.save(), sf.writeCompactState(hero)];
  });
  // 95 ticks at 12 m/s, along a line that rises at 20°.
  const angle = Math.PI / 9;
  near(hero.position, at(0, 19 * Math.sin(angle), -19 * Math.cos(angle)), 0.02);
  const wanted = hero.hash();
  states.forEach(([saved, compact], from) => {
    const other = new Character(blueprint);
    hero.restore(saved);
    sf.readState(other, compact);
    for (const one of [hero, other]) {
      for (let tick = from + 1; tick < 100; tick++) one.step(world, swing(tick), dt);
      assert.equal(one.hash(), wanted, `from tick ${from}`);
    }
  });
  assert.equal(new Character(blueprint, at(0, 0, 0), 180).whyNot(world, 'grapple').reason, 'no_wall');
});

test("a hook reads its request's data, and what it throws comes out of the call", () => {
  const world = floor();
  const blink = sf.defineAbility({
    name: 'blink',
    start(context) {
      if (context.requestDetails.number === 1) world.remove(7);
      context.setPosition(context.requestDetails.point);
    },
    finished: () => true,
  });
  const hero = new Character(
    Settings.preset().withKind(blink).with({ 'abilities.blink.start': 'manual' }).compile(),
  );
  hero.step(world, { requests: [{ action: 'force_start', target: 'blink', point: at(4, 0.01, 2) }] }, dt);
  run(hero, world, {}, 5);
  near(hero.position, at(4, 0, 2));
  assert.throws(
    () => hero.request(world, { action: 'force_start', target: 'blink', number: 1 }),
    /a callback cannot change/,
  );
  assert.deepEqual(world.ids(), [7]);
});

test('a predictor agrees with a late server, and replays a grapple after a shove', () => {
  const { world, blueprint } = createGame();
  const [server, queue] = [new Character(blueprint), new sf.InputQueue()];
  const client = new sf.Predictor(server, { dt });
  const outcomes = [];
  let rewinds = 0;
  for (let tick = 0; tick < 68; tick++) {
    if (tick < 60) client.step(world, sf.quantize(swing(tick)));
    queue.read(client.writeInputs());
    if (tick < 8) continue;
    if (tick === 40) server.teleport(at(3, 5, -5));
    server.step(world, sf.makeSafe(queue.take()), dt);
    outcomes.push(client.reconcile(world, tick - 8, sf.writeCompactState(server), () => rewinds++));
  }
  assert.deepEqual(
    outcomes.flatMap(({ outcome, replayed }, tick) => (outcome === 'agreed' ? [] : [[tick, replayed]])),
    [[32, 8]],
  );
  assert.ok(rewinds >= 8);
  assert.equal(client.character.hash(), server.hash());
  assert.deepEqual(client.character.position, server.position);
  assert.throws(() => client.character.teleport(at(0, 0, 0)), /cannot be changed/);
  assert.throws(() => queue.read(Uint8Array.of(255, 255, 255)), sf.SurefootError);
});

test('a policy drops the requests that it does not allow', () => {
  const input = {
    requests: [{ action: 'start', target: 'crouch' }, sf.requests.multiply('cheat', 'speed', 9)],
  };
  assert.deepEqual(sf.makeSafe(input).requests, []);
  assert.deepEqual(sf.makeSafe(input, { requests: ['crouch'] }).requests, [input.requests[0]]);
});

test('an interpolator draws a walk behind the server, with its events', () => {
  const [world, hero, remote] = [floor(), new Character(plain), new sf.Interpolator(plain, { dt })];
  const events = [];
  for (let tick = 0; tick < 180; tick++) {
    hero.step(world, { ...forward, buttons: { jump: tick === 30 } }, dt);
    if (tick % 3 === 0)
      remote.read(
        sf.writeDisplay(hero, world, tick, () => undefined),
        tick,
      );
    events.push(...remote.advance(dt, world));
  }
  const { position } = remote.pose();
  near(position.z - hero.position.z, 5 * dt * (179 - remote.remote().tick), 0.02);
  assert.ok(remote.isActive('locomotion') && events.some(({ type }) => type === 'landed'));
  near(remote.sweep({ id: 99 }, world, undefined, at(5, 1, position.z), at(-9, 0, 0)).point.x, 0.3);
});

test('a crowd is saved in each form, and its history finds a member where it was', () => {
  const [world, crowd, history] = [floor(), new Crowd(), new sf.CrowdHistory()];
  const [walker, other] = [crowd.add(plain), crowd.add(plain, at(9, 0, 9))];
  crowd.setInput(walker, forward);
  const [checkpoint, bytes, before] = [crowd.save(), sf.writeCompactState(crowd), crowd.hash()];
  for (let tick = 0; tick < 60; tick++) {
    crowd.step(world, dt);
    history.record(tick, crowd, world);
  }
  const shot = [at(5, 1, -2.5), at(-9, 0, 0)];
  assert.equal(crowd.ray(world, ...shot), undefined);
  assert.equal(history.sweep(29, world, undefined, ...shot).surface.collider, walker);
  sf.readState(crowd, bytes);
  assert.equal(crowd.hash(), before);
  crowd.remove(other);
  crowd.restore(checkpoint);
  near(crowd.character(other).position, at(9, 0, 9));
});

test('a recording replays, and movers are written and read', () => {
  const [world, hero] = [floor(), new Character(plain)];
  const recorder = new sf.Recorder(hero, world);
  for (let tick = 0; tick < 20; tick++) recorder.step(hero, world, forward, dt);
  const { ticks, differingTick } = sf.replay(recorder.write());
  assert.deepEqual([ticks, differingTick], [20, 0]);
  const twin = floor();
  world.move(7, at(1, 2, 3));
  sf.readMovers(twin, sf.writeMovers(world));
  assert.deepEqual(twin.collider(7).position, at(1, 2, 3));
});

test("a character stands on a game's own geometry, and the motor runs on its own", () => {
  const [world, hero] = [new sf.World(), new Character(plain, at(0, 3, 0))];
  world.setSource({ gather: (_, out) => out.begin({ id: 5, tags: ['voxel'] }) && out.box(at(9, 1, 9)) });
  run(hero, world, {}, 60);
  near(hero.position, at(0, 1, 0));
  assert.deepEqual(hero.ground().surface.tags, ['voxel']);
  near(world.moveHull(plain, hero.position, at(2, -1, 0)).position, at(2, 1, 0));
});

test("Unreal's centimetres and axes are converted", () => {
  const space = new sf.Space('unreal');
  near(space.point('fromHost', at(100, 200, 300)), at(2, 3, -1), 1e-12);
  near([...space.vertices('toHost', [2, 3, -1])], [100, 200, 300], 1e-4);
  near(space.yaw('fromHost', 90), -90);
});

test('equal settings have one fingerprint, and others another', () => {
  assert.equal(Settings.preset().compile().fingerprint, plain.fingerprint);
  assert.notEqual(Settings.preset('surf').compile().fingerprint, plain.fingerprint);
});
