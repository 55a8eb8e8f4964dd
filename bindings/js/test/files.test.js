import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { Character, Crowd, presets, Settings, World } from 'surefoot';
import {
  init,
  Level,
  listMaps,
  loadSettings,
  measure,
  readState,
  Runner,
  Scenario,
  writeSettings,
  writeState,
} from 'surefoot/files';
import { at, near } from './support.js';

await init();

const root = fileURLToPath(new URL('../../..', import.meta.url));
const data = join(root, '../shared/data');
const maps = join(root, 'build/maps/pak1-maps.pk3');
const unless = (path) => ({ skip: !existsSync(path) && `${path} is absent` });

/** The program's standard output. */
const surefoot = (...args) =>
  execFileSync(process.env.SUREFOOT ?? join(root, 'build/bin/surefoot'), args, {
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  }).toString();
const finalHash = (path) =>
  JSON.parse(surefoot('run', path, '--trace', '-').trimEnd().split('\n').at(-1)).hash;

function finalHashOf(scenario) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
  try {
    writeFileSync(join(folder, 'run.toml'), scenario);
    return finalHash(join(folder, 'run.toml'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const trianglesOf = (level) =>
  level.parts
    .filter((part) => !part.trigger)
    .reduce((sum, part) => sum + level.triangles(part.id).length / 9, 0);

test('Draco, meshopt, quantized and OBJ levels have their known triangles', unless(data), () => {
  const slopes = Level.load(join(data, 'levels/ecctrl_slopes.glb'), readFileSync);
  for (const [file, count] of [
    ['levels/zdm2.glb', 58_772],
    ['levels/ecctrl_testMap.glb', 12_090],
    ['levels/dutility.obj', 8115],
    ['gltf/slopes_meshopt.glb', 208],
    ['gltf/slopes_quantized.glb', 208],
    ['gltf/Ünïcode ❤ 箱.gltf', 12],
  ]) {
    const level = Level.load(join(data, file), readFileSync);
    const native = JSON.parse(surefoot('info', join(data, file), '--json'));
    assert.equal(trianglesOf(level) + native.dropped_triangles, count, file);
    near(
      [...Object.values(level.bounds.min), ...Object.values(level.bounds.max)],
      native.bounds.flat(),
      1e-6,
    );
    if (file.includes('slopes')) near(level.bounds.max, slopes.bounds.max, 0.02);
  }
});

test('a map in a .pk3 reads as it does natively', unless(maps), () => {
  assert.equal(listMaps(maps, readFileSync).length, 50);
  const level = Level.load(maps, readFileSync, { map: 'oa_dm1' });
  const native = JSON.parse(surefoot('info', maps, '--map', 'oa_dm1', '--json'));
  assert.equal(trianglesOf(level), native.triangles);
  assert.equal(level.spawns.length, native.spawns.length);
});

test('a bad file throws with its name and cause, however often', () => {
  const files = {
    'cut.glb': 'glTF\x02\0\0\0',
    'typo.toml': '[[box]]\nmin = [0, 0, 0]\nmaxx = [1, 1, 1]\n',
    'empty.pk3': zipSync({ 'readme.txt': new Uint8Array(3) }),
    'noise.pk3': 'not an archive',
    'syntax.gltf': '{ "asset": ',
  };
  for (let round = 0; round < 300; round++) {
    assert.throws(() => Level.load('cut.glb', files), /cut\.glb: .*(truncated|short)/);
    assert.throws(() => Level.load('typo.toml', files), /typo\.toml:3.*maxx.*max/);
    assert.throws(() => Level.load('empty.pk3', files), /no \.bsp/);
    assert.throws(() => Level.load('noise.pk3', files), /not a zip/);
    assert.throws(() => Level.load('syntax.gltf', files), /syntax\.gltf: .*truncated/);
    assert.throws(() => Level.load('toString', files), /toString: there is no such file/);
  }
});

test('a written settings file reads back the same', () => {
  for (const name of presets()) {
    const settings = Settings.preset(name).with({ 'motor.gravity': 0.1 + 9.7 });
    assert.deepEqual(loadSettings('a.toml', { 'a.toml': writeSettings(settings) }).table(), settings.table());
  }
});

test("every preset's course, and one that navigates, ends with the program's hash", () => {
  const courses = readdirSync(join(root, 'scenarios/presets')).map((name) =>
    join(root, 'scenarios/presets', name),
  );
  assert.ok(courses.length >= 7);
  for (const path of [...courses, join(root, 'scenarios/navigation.toml')]) {
    const runner = new Runner(Scenario.load(path, readFileSync));
    while (runner.scripted) runner.step();
    assert.equal(runner.character.hash(), finalHash(path), path);
  }
});

test('a run that starts late, takes over a script and is wound back is saved to the same hash', () => {
  const files = {
    'ride.toml': `seconds = 5
      [[box]]
      min = [-20, -1, -20]
      max = [20, 0, 20]
      spin = 30
      path = [[0, 2, 0]]
      [[input]]
      move = [1, 0]
      turn = 20`,
  };
  const changes = {
    character: 'action_rpg',
    set: { 'motor.gravity': 21.5 },
    spawn: at(1, 3, 2),
    startTick: 77,
  };
  const runner = new Runner(Scenario.load('ride.toml', files).with(changes));
  const play = (ticks, input) => Array.from({ length: ticks }, (_, i) => runner.step(input(i)));
  play(50, () => undefined);
  play(50, (i) => ({ move: { right: -0, forward: Math.sin(i) }, yaw: i % 3 ? undefined : i / 7 }));
  const saved = runner.character.save();
  play(30, () => ({ buttons: ['sprint'], move: { forward: 1 } }));
  runner.restore(100, saved);
  play(40, (i) => ({
    buttons: i === 5 ? ['roll'] : [],
    lockOn: i < 20 ? at(5, 0, 5) : undefined,
    pitch: -3,
  }));
  assert.equal(finalHashOf(runner.write()), runner.character.hash());
});

test('the portable state of a character or a crowd reads back, and a cut one is refused', () => {
  const [world, blueprint, crowd] = [new World(), Settings.preset().compile(), new Crowd()];
  const hero = new Character(blueprint, at(0, 5, 0));
  const member = crowd.character(crowd.add(blueprint, at(0, 5, 0)));
  for (const [owner, falling, step] of [
    [hero, hero, () => hero.step(world, {}, 0.1)],
    [crowd, member, () => crowd.step(world, 0.1)],
  ]) {
    const [bytes, hash] = [writeState(owner), owner.hash()];
    step();
    near(falling.position.y, 5 - 0.15);
    assert.throws(() => readState(owner, bytes.subarray(0, 40)), { name: 'SurefootError' });
    readState(owner, bytes);
    assert.equal(falling.position.y, 5);
    assert.equal(owner.hash(), hash);
  }
});

test('a runner takes a Set of buttons, a Vector2 and a null yaw', () => {
  const scenario = Scenario.load('a.toml', { 'a.toml': 'box = [{ min = [-9, -1, -9], max = [9, 0, 9] }]' });
  const [plain, natural] = [new Runner(scenario), new Runner(scenario)];
  plain.step({ move: { right: 0.5, forward: 1 }, buttons: ['jump'] });
  natural.step({ move: { x: 0.5, y: 1 }, buttons: new Set(['jump']), yaw: null });
  assert.equal(natural.write(), plain.write());
  assert.equal(natural.character.hash(), plain.character.hash());
});

const floor = () =>
  Scenario.load('a.toml', { 'a.toml': 'spawn = [0, 0, 0]\nbox = [{ min = [-9, -1, -9], max = [9, 0, 9] }]' });

test('a runner tells its buttons, and saves a respawn', () => {
  const runner = new Runner(floor());
  for (let tick = 0; tick < 20; tick++) runner.step({ move: { forward: 1 }, buttons: ['jump'] });
  assert.deepEqual(runner.buttons, ['jump']);
  runner.step({ respawn: true });
  runner.step({});
  assert.deepEqual(runner.buttons, []);
  near(runner.character.position.z, 0);
  assert.equal(finalHashOf(runner.write()), runner.character.hash());
});

test("a scenario's changes keep the order of ledge profiles", () => {
  const keys = ['z', 'a'].map((name) => `abilities.ledge_grab.profiles.${name}.duration`);
  const { settings } = floor().with({ set: Object.fromEntries(keys.map((key) => [key, 2])) });
  assert.deepEqual(
    settings
      .table()
      .map(({ key }) => key)
      .filter((key) => keys.includes(key)),
    keys,
  );
});

test('a jump is measured, and has no height without gravity', () => {
  const { jumpHeight, topSpeed } = measure(Settings.preset());
  near(jumpHeight, 15 ** 2 / (2 * 30));
  near(topSpeed, 2 * 5);
  assert.equal(measure(Settings.preset().with({ 'motor.gravity': 0 })).jumpHeight, undefined);
});
