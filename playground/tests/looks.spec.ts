import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';

const effects = (page: Page): Promise<string[] | undefined> =>
  page.evaluate(() => window.playground?.scene.effects.showing);

/** Draws a frame, and gives the colour of each pixel of a small copy of it. */
const picture = (page: Page): Promise<number[]> =>
  page.evaluate(() => {
    window.playground?.touch();
    window.playground?.frame(0);
    const pen = new OffscreenCanvas(48, 28).getContext('2d');
    pen?.drawImage(document.querySelector('#view') as HTMLCanvasElement, 0, 0, 48, 28);
    return [...new Uint32Array(pen?.getImageData(0, 0, 48, 28).data.buffer ?? new ArrayBuffer(0))];
  });

test('every place is drawn, and debug lines wait until they are asked for', async ({ player, page }) => {
  player.draws = true;
  await player.open();
  const plain = await picture(page);
  await page.locator('#display summary').click();
  await expect(page.locator('#shown input:checked'), 'only the labels').toHaveCount(1);
  await page.getByLabel('hull', { exact: true }).check();
  expect(await picture(page)).not.toEqual(plain);

  const places = await page.locator('#place option').allTextContents();
  expect(places).toHaveLength(14);
  for (const place of places.slice(1)) {
    await player.goTo(place);
    // A shader that does not compile is an error in the console, which fails the test.
    expect(new Set(await picture(page)).size, place).toBeGreaterThan(200);
  }
});

test('a landing raises dust, water splashes and ripples, and the finish is marked', async ({
  player,
  page,
}) => {
  await player.open();
  // The jump lasts 39 ticks.
  await player.tap('Space', 35);
  expect(await effects(page)).toEqual([]);
  await player.step(10);
  expect(await effects(page)).toEqual(['dust']);

  await player.from(9, 0, 4);
  await player.holdUntil(['w'], ({ position }) => position.y < -0.6, 5);
  expect(await effects(page)).toEqual(['splash']);
  await player.step(360);
  expect(await effects(page)).toEqual([]);
  // A swimmer makes a ring every 0.4 s, and a ring lasts 2 s.
  expect(await page.evaluate(() => window.playground?.scene.effects.rings)).toBe(5);

  await player.from(0, 6.4, -19.5);
  await player.hold(['w'], 45);
  await expect(page.locator('#notice')).toHaveText('Finished!');
  expect(await effects(page)).toEqual(['confetti']);
});

test('the ship carries the character, to the top of its mast, and takes it back from the sea', async ({
  player,
  page,
}) => {
  await player.open('place=ship');
  // After 36 s, the roll, the pitch and the heave all pass through zero.
  const { position } = await player.step(36 * 60);
  expect([position.x, position.z]).toEqual([expect.closeTo(1.6, 1), expect.closeTo(5 - 8 * 36, 1)]);

  await player.from(0, 0, -3);
  await player.holdUntil(['w'], ({ active }) => active.includes('climb'));
  const top = await player.holdUntil(['w'], ({ grounded, position }) => grounded && position.y > 7, 5);
  await player.holdUntil(['d', 'Shift', 'Space'], ({ tick }) => tick < top.tick);
  await expect(page.locator('#message')).toContainText('Fell in');
  expect((await player.step(60)).grounded).toBe(true);
});
