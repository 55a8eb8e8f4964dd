import type { Vec3 } from 'surefoot';
import { expect, lastTick, type Player, test } from './fixtures';

/** The top of the second ledge, which is 3.6 m up, beyond the tunnel. */
const ledge = { x: 0, y: 3.6, z: -17 };
const finish = { x: 0, y: 6.4, z: -22.5 };

const baked = (player: Player): Promise<unknown> =>
  player.page.waitForFunction(() => window.playground?.guide.graph !== undefined);

async function rightClick(player: Player, place: Vec3): Promise<void> {
  const { x, y } = await player.page.evaluate((point) => {
    const found = window.playground?.scene.onScreen(point) ?? { x: 0, y: 0 };
    return { x: found.x * innerWidth, y: found.y * innerHeight };
  }, place);
  await player.page.mouse.click(x, y, { button: 'right' });
}

const companions = (player: Player): Promise<Vec3[] | undefined> =>
  player.page.evaluate(() =>
    window.playground?.guide.companions?.members.map((one) => one.character.position),
  );

test('a click sends the character there, and companions follow it up the course', async ({
  player,
  page,
}) => {
  await player.open();
  await player.step(1);
  const near = { x: -1, y: 0, z: 2 };
  await rightClick(player, near);
  await baked(player);
  await expect(page.locator('#message'), 'a bake leaves the message').toContainText('tunnel');

  // Neither going back in time nor a change of settings calls it off.
  await player.step(25);
  await page.locator('#scrub').fill('10');
  await player.step(5);
  expect(await page.evaluate(() => window.playground?.session.lastTick), 'what lay ahead is kept').toBe(26);
  await player.set('abilities.jump.speed', '7');
  await page.locator('#settings > summary').click();
  await baked(player);
  const { position, hash } = await player.step(150);
  expect(lastTick((await player.save('Save run')).path).hash).toBe(hash);
  expect(Math.hypot(position.x - near.x, position.z - near.z)).toBeLessThan(0.4);

  await page.locator('#navigation > summary').click();
  for (const name of ['click or tap to go', 'companions', 'draw the graph'])
    await page.getByLabel(name).check();
  // These tops cannot be seen from below, so they cannot be clicked.
  for (const goal of [ledge, finish]) {
    await page.evaluate((place) => window.playground?.guide.goTo(place), goal);
    expect((await player.step(900)).position.y).toBeCloseTo(goal.y, 1);
  }
  const arrived = await companions(player);
  expect(arrived).toHaveLength(4);
  for (const { x, y, z } of arrived ?? []) {
    expect(y).toBeCloseTo(finish.y, 1);
    expect(Math.hypot(x - finish.x, z - finish.z)).toBeLessThan(4);
  }

  // An ordinary click now picks, and a key takes control back.
  await page.mouse.click(600, 420);
  expect(await page.evaluate(() => [!!window.playground?.guide.goal, !!document.pointerLockElement])).toEqual(
    [true, false],
  );
  await player.hold(['KeyA'], 1);
  expect(await page.evaluate(() => window.playground?.guide.goal)).toBeUndefined();

  // The ship has no graph. The card says so, and the place's own message stays.
  await player.goTo('The ship');
  await expect(page.locator('#no-graph')).toContainText('all of it moves');
  await expect(page.locator('#message')).toContainText('The ship sails');
  await expect(page.locator('#baking')).toBeHidden();
  await page.locator('#message').dispatchEvent('click');
  await player.hold(['ArrowUp'], 60);
  await page.mouse.click(450, 110, { button: 'right' });
  await expect(page.locator('#message')).toContainText('nothing to stand on');
});
