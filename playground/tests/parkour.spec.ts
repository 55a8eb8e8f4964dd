import { expect, lastTick, test } from './fixtures';

test('the keys vault a fence, and push a block that a rewind puts back', async ({ player, page }) => {
  await player.open('place=parkour');
  await player.holdUntil(['Shift', 'w'], ({ position }) => position.z < -6, 2);
  expect((await player.hold(['Shift', 'w', 'Space'], 4)).active).toContain('vault');
  expect((await player.hold(['w'], 40)).position.z).toBeLessThan(-8.4);

  const block = (): Promise<number | undefined> =>
    page.evaluate(() => window.playground?.session.runner.world.collider(1).position.z);
  await player.from(-2.8, 8, 1.7);
  await player.hold(['q', 'w'], 61);
  expect(await block()).toBeCloseTo(0.6 - 1.2, 1);
  const { path } = await player.save(/^Save run/);
  expect(lastTick(path).hash).toBe((await player.step(0)).hash);
  await page.evaluate(() => window.playground?.seek(0));
  expect(await block()).toBeCloseTo(0.6);
});
