import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditView } from '../src/view/audit-view';
import { expect, lastTick, serving, surefoot, test, write } from './fixtures';

/** A walled yard with a hole from (1, 1) to (3, 3), as an OBJ file. */
function yard(): string {
  const floors = [
    [-5, -5, 1, 5],
    [3, -5, 5, 5],
    [1, -5, 3, 1],
    [1, 3, 3, 5],
  ];
  const walls = [
    [-5, -5, 5, -5],
    [-5, 5, 5, 5],
    [-5, -5, -5, 5],
    [5, -5, 5, 5],
  ];
  const quads = [
    ...floors.map(([x0, z0, x1, z1]) => [
      [x0, 0, z0],
      [x0, 0, z1],
      [x1, 0, z1],
      [x1, 0, z0],
    ]),
    ...walls.map(([x0, z0, x1, z1]) => [
      [x0, 0, z0],
      [x1, 0, z1],
      [x1, 9, z1],
      [x0, 9, z0],
    ]),
  ];
  return quads
    .map((quad) => `${quad.map((corner) => `v ${corner.join(' ')}\n`).join('')}f -4 -3 -2 -1\n`)
    .join('');
}

interface Report {
  ground: { reached: number[] };
  findings: { scenario: string; position: number[] }[];
}

test("an audit's report opens with its settings, shows its findings, and replays them", async ({
  player,
  page,
}) => {
  const hero = 'abilities.jump.speed = 7\n';
  const out = test.info().outputPath('reports/audit');
  const subject = [write('levels/yard.obj', yard()), '--character', write('cast/hero.toml', hero)];
  const audit = (): string =>
    surefoot('audit', ...subject, '--set', 'movement.speed=3.5', '--hz', '50', '--out', out);
  expect(audit, 'a finding fails the audit').toThrow();
  const text = readFileSync(join(out, 'report.json'), 'utf8');
  const { ground, findings } = JSON.parse(text) as Report;
  const [x = NaN, , z = NaN] = findings[0]?.position ?? [];

  await test.step('the server brings the files that the report names', async () => {
    await serving([join(out, 'report.json')], async (address) => {
      await player.open('', address);
      await expect(page.locator('#findings li')).toHaveText([/fall out/]);
      const drawn = await page.evaluate(
        () => (window.playground?.scene.exhibits[0] as AuditView).reached.count,
      );
      expect(3 * drawn).toBe(ground.reached.length);
    });
  });

  await test.step('a report that comes before its level waits for it', async () => {
    await player.open();
    await player.drop({ 'report.json': text });
    await expect(page.locator('#message')).toHaveText(/^report\.json: yard\.obj: it is not here.*will open/);
    await player.drop({ 'yard.obj': yard() });
    await expect(page.locator('#message')).toHaveText(/^report\.json: hero\.toml: it is not here/);
    await player.drop({ 'hero.toml': hero });
    await expect(page.locator('#findings li')).toHaveText([/fall out/]);
    expect((await player.hold(['w'], 2)).animator.speed, "the audit's --set").toBeCloseTo(3.5);
    expect(await player.setting('abilities.jump.speed')).toBe(7);
  });

  await test.step('Go there stands near the finding, and faces it', async () => {
    await player.click('Go there');
    const { position: from, grounded } = await player.step(20);
    expect(grounded).toBe(true);
    const { position: to } = await player.hold(['w'], 10);
    const range = ({ x: atX, z: atZ }: typeof to): number => Math.hypot(atX - x, atZ - z);
    expect(range(from)).toBeLessThan(4);
    expect(range(from) - range(to), 'W goes straight at it').toBeCloseTo((3.5 * 10) / 50, 2);
  });

  await test.step('a saved run names the level beside it', async () => {
    write('yard.obj', yard());
    expect(lastTick((await player.save('Save run')).path).hash).toBe((await player.step(0)).hash);
  });

  await test.step('Replay runs as on the command line, and the character then comes back', async () => {
    const native = lastTick(join(out, findings[0]?.scenario ?? ''));
    await player.click('Replay');
    const end = await player.step(native.tick);
    expect(end.hash).toBe(native.hash);
    expect(end.position.y).toBeLessThan(-1);
    const back = await player.step(30);
    expect(back.grounded).toBe(true);
    expect(back.position.y, 'it starts on the rim, at most a radius down').toBeGreaterThan(-0.3);
    expect(lastTick((await player.save('Save run')).path).hash).toBe(back.hash);
  });
});
