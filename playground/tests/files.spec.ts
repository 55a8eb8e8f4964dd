import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AuditView } from '../src/view/audit-view';
import { expect, lastTick, root, serving, sharedData, surefoot, test } from './fixtures';

const floor = '[[box]]\nmin = [-9, -1, -9]\nmax = [9, 0, 9]\n';
const maps = join(root, 'build/maps/pak1-maps.pk3');

function write(name: string, text: string | Buffer): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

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
  const broken: [string, string, RegExp][] = [
    ['noise.glb', 'not a level at all', /noise\.glb: /],
    ['<b>.obj', 'v 0 0 0\nf 1 2 3\n', /<b>\.obj.*2/],
    ['scene.toml', '[[box]]\nmin = [0, 0, 0]\nmaks = [1, 1, 1]\n', /scene\.toml:3.*maks/],
    ['hero.toml', '[hull]\nradius = -1\n', /hero\.toml:2.*hull\.radius/],
    ['alone.toml', 'level = "yard.glb"\n', /yard\.glb: it is not here/],
    ['report.json', '{"format": "other"}', /not a report/],
    ['photo.png', 'png', /photo\.png.*\.gltf/],
  ];
  for (const [name, text, message] of broken) {
    await player.drop({ [name]: text });
    await expect(page.locator('#message')).toContainText(message);
  }
  expect((await player.step(0)).hash).toBe(before.hash);
  expect((await player.hold(['w'], 20)).position.z).toBeLessThan(before.position.z - 0.3);
});

test('exported settings load on the command line, and import again', async ({ player, page }) => {
  await player.open('character=default');
  await player.set('movement.speed', '3.25');
  await expect(page.locator('#help')).toContainText('movement.speed');
  await expect(page.locator('.lil-controller[data-key="movement.speed"]')).toContainText('(m/s)');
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

test("an audit's report shows its ground and findings, and replays them", async ({ player, page }) => {
  const walls = [
    [-5, -5, 5, -4],
    [-5, 4, 5, 5],
    [-5, -5, -4, 5],
    [4, -5, 5, 5],
  ];
  const floors = [
    [-5, -5, 1, 5],
    [3, -5, 5, 5],
    [1, -5, 3, 1],
    [1, 3, 3, 5],
  ];
  const boxes = (list: number[][], low: number, high: number): string =>
    list
      .map(
        ([x0, z0, x1, z1]) =>
          `[[box]]\nmin = ${JSON.stringify([x0, low, z0])}\nmax = ${JSON.stringify([x1, high, z1])}\n`,
      )
      .join('');
  const level = write(
    'levels/yard.toml',
    `spawn = [-2, 0, -2]\n${boxes(walls, 0, 9)}${boxes(floors, -1, 0)}`,
  );
  const out = test.info().outputPath('audit');
  expect(() => surefoot('audit', level, '--out', out), 'a finding fails the audit').toThrow();
  const report = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')) as {
    ground: { reached: number[] };
    findings: { scenario: string }[];
  };

  await serving([join(out, 'report.json')], async (address) => {
    await player.open('', address);
    await expect(page.locator('#findings li')).toHaveText([/fall out/]);
    const drawn = await page.evaluate(
      () => (window.playground?.scene.exhibits[0] as AuditView).reached.count,
    );
    expect(3 * drawn).toBe(report.ground.reached.length);
    const native = lastTick(join(out, report.findings[0]?.scenario ?? ''));
    await page.evaluate(() => {
      [...document.querySelectorAll('button')].find((button) => button.textContent === 'Replay')?.click();
      window.playground?.step(0);
    });
    const end = await player.step(native.tick);
    expect(end.hash).toBe(native.hash);
    expect(end.position.y).toBeLessThan(-1);
  });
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
