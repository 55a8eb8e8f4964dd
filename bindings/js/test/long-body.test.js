import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as sf from 'surefoot/full';
import { at, dt, near } from './support.js';

await sf.init();
const { Character, Crowd, Predictor, Settings, World } = sf;
const horse = Settings.preset('horse').compile();
const person = Settings.preset().with({ 'abilities.ride.type': 'ride' }).compile();

function field() {
  const world = new World();
  world.addBox(at(-50, -1, -50), at(50, 0, 50));
  return world;
}

test('a rider mounts a horse, drives it to a wall, and is predicted with it', () => {
  const world = field();
  world.addBox(at(-9, 0, -7), at(9, 3, -6));
  const crowd = new Crowd();
  const [horseId, riderId] = [crowd.add(horse), crowd.add(person, at(-1, 0, 0))];
  const client = new Predictor(crowd.character(riderId), { dt });
  const drawn = new Character(horse);
  assert.equal(client.copyMount(drawn), undefined);
  assert.equal(drawn.rider, undefined);

  crowd.setInput(riderId, { move: { forward: 1 }, buttons: ['mount'] });
  for (let tick = 0; tick < 61; tick++) crowd.step(world, dt);
  assert.equal(crowd.character(riderId).seat, horseId);
  assert.equal(crowd.character(horseId).longBody().gait, 'trot');
  client.reconcileCrowd(world, 60, crowd, riderId);
  near(client.copyMount(drawn).position.x, -1);
  near(drawn.position.z, -4 + 4 / 3, 1e-4);
  assert.equal(drawn.rider, riderId);

  for (let tick = 0; tick < 120; tick++) crowd.step(world, dt);
  near(crowd.character(horseId).position.z, -6 + 1.2, 0.002);
});

test('the motor turns a long body and puts its front on a step', () => {
  const world = field();
  world.addBox(at(-9, 0, -9), at(-2, 0.32, 9));
  const start = { position: at(0, 0, 0), attitude: { yaw: 0, pitch: 0 } };
  const { attitude } = world.moveLongBody(horse, start, 90, at(-2, 0, 0));
  assert.equal(attitude.yaw, 90);
  near(attitude.pitch, (Math.atan(0.32 / 1.6) * 180) / Math.PI, 0.05);
});

test('a horse scrambles on to a ledge, and stops at the flank of another', () => {
  const world = field();
  world.addBox(at(-9, 0, -30), at(9, 1.1, -1.3));
  const crowd = new Crowd();
  const id = crowd.add(horse);
  crowd.add(horse, at(0.3, 1.1, -8), 90);
  crowd.setInput(id, { move: { forward: 1 }, buttons: ['jump'] });
  for (let tick = 0; tick < 240; tick++) crowd.step(world, dt);
  near(crowd.character(id).position.y, 1.1, 0.002);
  near(crowd.character(id).position.z, -8 + 0.4 + 1.2, 0.003);
});
