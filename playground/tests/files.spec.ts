import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generatedRig } from '../../bindings/js/test/generated-rig.js';
import { expect, floor, lastTick, root, serving, sharedData, test, write } from './fixtures';

const maps = join(root, 'build/maps/pak1-maps.pk3');

/** A square floor, 18 units wide, at a height. */
const ground = (y: number): string =>
  ['-9 # -9', '9 # -9', '9 # 9', '-9 # 9'].map((corner) => `v ${corner.replace('#', String(y))}\n`).join('') +
  'f 1 2 3 4\n';

type Gltf = Record<'buffers' | 'bufferViews' | 'accessors' | 'meshes' | 'nodes', object[]> & {
  scenes: { nodes: number[] }[];
};

/** The generated rig as the text of a .gltf file, after a change. */
function rigWith(change: (json: Gltf) => unknown): string {
  const glb = generatedRig();
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, end).toString()) as Gltf;
  json.buffers[0] = bufferOf(glb.subarray(end + 8));
  change(json);
  return JSON.stringify(json);
}

const bufferOf = (bytes: Buffer): object => ({
  byteLength: bytes.length,
  uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`,
});

function addFloor(json: Gltf): void {
  const corners = Buffer.from(Float32Array.of(-30, -2, 30, 30, -2, 30, 0, -2, -30).buffer);
  const buffer = json.buffers.push(bufferOf(corners)) - 1;
  const bufferView = json.bufferViews.push({ buffer, byteLength: corners.length }) - 1;
  const POSITION =
    json.accessors.push({
      bufferView,
      componentType: 5126,
      count: 3,
      type: 'VEC3',
      min: [-30, -2, -30],
      max: [30, -2, 30],
    }) - 1;
  const mesh = json.meshes.push({ primitives: [{ attributes: { POSITION } }] }) - 1;
  json.scenes[0]?.nodes.push(json.nodes.push({ name: 'Floor', mesh }) - 1);
}

test('every dropped file opens as what it is, and a level keeps its scale', async ({ player, page }) => {
  await player.open();
  const [place, model] = [page.locator('#place'), page.locator('#model')];

  await test.step('a level that contains a rigged character is a level', async () => {
    await player.drop({ 'hall.gltf': rigWith(addFloor) });
    await expect(place).toHaveValue('hall.gltf');
    await expect(model).toBeHidden();
    expect((await player.step(30)).position.y).toBeCloseTo(-2, 2);
    await player.click('Use it as the figure instead');
    await player.click('Back to the built-in figure');
  });

  await test.step('a level, a settings file and a model that are dropped together all open', async () => {
    await player.drop({
      'hero.toml': 'movement.speed = 1.5\n',
      'rig.glb': generatedRig(),
      'yard.obj': ground(3),
      'roof.obj': ground(7),
    });
    await expect(model).toBeVisible();
    await expect(place).toHaveValue('yard.obj');
    const { position, animator } = await player.hold(['w'], 10);
    expect([position.y, animator.speed]).toEqual([expect.closeTo(3, 2), expect.closeTo(1.5)]);
  });

  await test.step('the scale is kept through another place, another drop and a reload', async () => {
    await page.locator('#scale').fill('2');
    await page.keyboard.press('Enter');
    expect((await player.step(5)).position.y).toBeCloseTo(6, 2);
    await player.goTo('roof.obj');
    expect((await player.step(5)).position.y).toBeCloseTo(7, 2);
    await player.goTo('yard.obj');
    expect((await player.step(5)).position.y).toBeCloseTo(6, 2);
    await page.reload();
    await player.started();
    await player.drop({ 'yard.obj': ground(4) });
    await expect(page.locator('#scale')).toHaveValue('2');
    const { position, animator } = await player.hold(['w'], 10);
    expect([position.y, animator.speed]).toEqual([expect.closeTo(8, 2), expect.closeTo(1.5)]);
  });

  await test.step('a run that is saved after scrubbing is whole, and says so', async () => {
    const middle = await player.hold(['w'], 20);
    const end = await player.hold(['a'], 30);
    await page.locator('#scrub').fill('30');
    write('yard.obj', ground(4));
    expect(lastTick((await player.save('Save run')).path)).toMatchObject({ tick: 60, hash: end.hash });
    await expect(page.locator('#message')).toContainText(/the whole run, of 1\.00 s[^]*yard\.obj beside it/);
    const first = await player.save('Save only the first 0.50 s');
    expect(lastTick(first.path)).toMatchObject({ tick: 30, hash: middle.hash });
  });
});

test('a real level can be walked, and a run in it saved', async ({ player, page }) => {
  test.skip(!existsSync(sharedData), 'the outside test data is absent');
  const level = readFileSync(join(sharedData, 'levels/zdm2.glb'));
  await player.open();
  await page.locator('#files').setInputFiles(write('zdm2.glb', level));
  await expect(page.locator('#place')).toHaveValue('zdm2.glb');
  const start = await player.step(10);
  expect(start.grounded).toBe(true);
  await player.hold(['w', 'Space'], 60);
  const end = await player.hold(['d', 'ArrowRight'], 200);
  expect(end.position).not.toEqual(start.position);
  expect(lastTick((await player.save('Save run')).path).hash).toBe(end.hash);

  await player.drop({ 'zdm2.glb': level.subarray(0, level.length / 2) });
  await expect(page.locator('#message')).toContainText(/zdm2\.glb: .*truncated/);
  await player.drop({ 'draco.glb': readFileSync(join(sharedData, 'levels/ecctrl_testMap.glb')) });
  await expect(page.locator('#place')).toHaveValue('draco.glb');
  expect((await player.step(10)).grounded).toBe(true);
});

test('a broken file gets a message, and play goes on', async ({ player, page }) => {
  await player.open();
  const before = await player.hold(['w'], 20);
  const broken: [string, string | Buffer, RegExp][] = [
    ['noise.glb', 'not a level at all', /noise\.glb: /],
    ['<b>.obj', 'v 0 0 0\nf 1 2 3\n', /<b>\.obj.*2/],
    ['scene.toml', '[[box]]\nmin = [0, 0, 0]\nmaks = [1, 1, 1]\n', /scene\.toml:3.*maks/],
    ['hero.toml', '[hull]\nradius = -1\n', /^hero\.toml:2.*hull\.radius/],
    ['heir.toml', 'extends = "base.toml"\n', /^heir\.toml:1: extends: base\.toml: it is not here/],
    ['far.toml', `spawn = [0, 1e30, 0]\n${floor}`, /^far\.toml/],
    ['rig.glb', generatedRig().subarray(0, -400), /^rig\.glb: .*truncated/],
    [
      'rig.gltf',
      rigWith((json) => (json.buffers[0] = { ...json.buffers[0], uri: 'rig.bin' })),
      /rig\.bin: it is not here/,
    ],
    ['alone.toml', 'level = "yard.glb"\n', /yard\.glb: it is not here/],
    ['report.json', '{"format": "other"}', /not a report/],
    ['photo.png', 'png', /photo\.png.*\.gltf/],
  ];
  for (const [name, text, message] of broken) {
    await player.drop({ [name]: text });
    await expect(page.locator('#message')).toContainText(message);
    await expect(page.locator('#message')).not.toContainText(/^: |built-in|typed array/);
  }
  expect((await player.step(0)).hash).toBe(before.hash);
  expect((await player.hold(['w'], 20)).position.z).toBeLessThan(before.position.z - 0.3);
});

test('exported settings load on the command line, and import again', async ({ player, page }) => {
  await player.open('character=default');
  await player.set('movement.speed', '3.25');
  await expect(page.locator('#help')).toContainText('movement.speed');
  await expect(page.locator('.setting[data-key="movement.speed"]')).toContainText('(m/s)');
  const settings = await player.save('Export');
  const walk = write(
    'walk.toml',
    `character = "character.toml"\nseconds = 2\nspawn = [0, 0, 0]\n${floor}[[input]]\nmove = [1, 0]\n`,
  );
  expect(lastTick(walk).position[0]).toBeCloseTo(6.5, 3);

  await page.locator('#preset').selectOption('surf');
  await page.locator('#files').setInputFiles(settings.path);
  await expect(page.locator('#preset')).toHaveValue('character.toml');
  const end = await player.hold(['w'], 10);
  expect(end.animator.speed).toBeCloseTo(3.25);
  expect(lastTick((await player.save('Save run')).path).hash).toBe(end.hash);
});

test('the server opens the level that it is given, serves nothing else, and refuses a bad one', async ({
  player,
  page,
}) => {
  write('parts/ground.obj', 'v -9 2 -9\nv 9 2 -9\nv 9 2 9\nv -9 2 9\nf 1 2 3 4\n');
  write('other.toml', floor);
  await serving([write('a scene.toml', 'level = "parts/ground.obj"\n')], async (address) => {
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
    await player.open('', address);
    expect((await player.step(5)).position.y).toBeCloseTo(2, 2);
    expect((await page.request.get(new URL('files/0/other.toml', address).href)).status()).toBe(404);
  });
  await expect(serving([write('bad.obj', 'f 1 2 3\n')], () => Promise.resolve())).rejects.toThrow(/bad\.obj/);
});

test('a .pk3 offers its maps', async ({ player, page }) => {
  test.skip(!existsSync(maps), "OpenArena's maps are absent");
  await serving([maps, '--map', 'oa_dm1'], async (address) => {
    await player.open('', address);
    await expect(page.locator('#map')).toHaveValue('oa_dm1');
    await expect(page.locator('#preset')).toHaveValue('arena_shooter');
    const first = await player.step(60);
    expect(first.grounded).toBe(true);
    await page.locator('#map').selectOption('oa_shouse');
    expect((await player.step(60)).position).not.toEqual(first.position);
  });
});
