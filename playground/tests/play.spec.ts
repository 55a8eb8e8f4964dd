import { presets, type Vec3 } from 'surefoot';
import { init } from 'surefoot/files';
import type { CrowdView } from '../src/view/crowd-view';
import { expect, lastTick, test } from './fixtures';

test('crouch through the tunnel, be refused standing, climb a ledge, and save the run', async ({
  player,
  page,
}) => {
  await player.open();
  const blocked = await player.hold(['w'], 300);
  expect(blocked.position.z, 'standing, it stops at the mouth').toBeGreaterThan(0.2);

  expect((await player.tap('c')).height).toBeLessThan(1.5);
  await player.holdUntil(['w'], ({ position }) => position.z < -2);
  const refused = await player.tap('c');
  expect(refused.animator.height).toBe(1);
  await expect(page.locator('#complaint')).toHaveText("can't stand: ceiling");
  await expect(page.locator('#abilities')).toContainText('crouch');

  await player.holdUntil(['w'], ({ position }) => position.z < -6);
  expect((await player.tap('c')).height).toBe(1.8);
  await player.holdUntil(['w'], ({ position }) => position.z < -10.4);
  expect((await player.tap('Space', 15)).active).toContain('ledge_grab');
  const hands = await page.evaluate(() => {
    // The figure takes its pose when a frame is drawn.
    window.playground?.frame(0);
    const avatar = window.playground?.scene.avatar;
    return ['LeftHand', 'RightHand'].flatMap(
      (name) => avatar?.getObjectByName(name)?.getWorldPosition(avatar.position.clone()) ?? [],
    );
  });
  for (const hand of hands)
    expect(Math.hypot(hand.y - 1.4, hand.z + 11), 'a hand is on the edge').toBeLessThan(0.15);
  expect(hands).toHaveLength(2);
  const onTop = await player.step(120);
  expect(onTop.position.y).toBeCloseTo(1.4, 2);
  expect(onTop.grounded).toBe(true);

  await page.mouse.move(450, 300);
  await page.mouse.down();
  await page.mouse.move(520, 280);
  await page.mouse.up();
  const end = await player.hold(['w', 'a', 'ArrowLeft', 'Shift'], 70);
  await page.keyboard.press('Comma');
  await page.keyboard.press('Period');
  const run = await player.save('Save run');
  expect(lastTick(run.path)).toMatchObject({ tick: end.tick, hash: end.hash });

  await player.drop({ 'again.toml': run.text });
  await expect(page.locator('#place')).toHaveValue('again.toml');
  expect((await player.step(end.tick)).hash).toBe(end.hash);
});

test('each preset can be picked, with its course and its camera', async ({ player, page }) => {
  await init();
  await player.open();
  for (const name of presets().slice(1)) {
    await page.locator('#preset').selectOption(name);
    await page.getByRole('button', { name: 'Its course' }).click();
    await expect(page.locator('#place')).toHaveValue(new RegExp(`${name}.toml$`));
    const start = await player.step(1);
    const later = await player.hold(['w'], 30);
    expect(
      Math.hypot(later.position.x - start.position.x, later.position.z - start.position.z),
    ).toBeGreaterThan(0.2);
    await expect(page.locator('#crosshair')).toBeVisible({ visible: /shooter|surf/.test(name) });
  }
  await page.locator('#preset').selectOption('arena_shooter');
  await page.getByRole('button', { name: 'Its course' }).click();
  await player.step(20);
  expect((await player.hold(['w'], 19)).animator.speed, 'full speed takes 19 ticks').toBeCloseTo(8.128, 3);
});

test('a change of footing runs the same inputs again, beside a ghost', async ({ player, page }) => {
  await player.open();
  // At 1.2 m/s for 1 s, the axis ends 0.2 m past the edge.
  await player.drop({
    'edge.toml':
      'spawn = [0, 0, 0]\n[set]\n"movement.speed" = 1.2\n[[box]]\nmin = [-2, -1, -1]\nmax = [2, 0, 2]\n',
  });
  await expect(page.locator('#place')).toHaveValue('edge.toml');
  const round = await player.hold(['w'], 60);
  expect(round.position.y).toBeCloseTo(Math.sqrt(0.3 ** 2 - 0.2 ** 2) - 0.3, 2);

  await player.set('ground.footing', 'flat');
  const flat = await player.step(0);
  expect(flat).toMatchObject({ tick: 60, grounded: true });
  expect(flat.position.y).toBeCloseTo(0, 2);
  await expect(page.locator('#mode')).toContainText('old path');
  expect(await page.evaluate(() => window.playground?.session.ghost.at(-1)?.position.y)).toBe(
    round.position.y,
  );

  await player.set('ground.footing', 'point');
  const point = await player.step(0);
  expect(point.grounded).toBe(false);
  expect(lastTick((await player.save('Save run')).path).hash).toBe(point.hash);

  await expect(await player.set('hull.height', '0.2')).toContainText('It is still 1.8');
  expect((await player.step(0)).hash).toBe(point.hash);
});

test('the timeline keeps 30 s, and a long run among movers can be tuned and saved', async ({
  player,
  page,
}) => {
  await player.open('place=course');
  await player.drop({
    'wheel.toml': 'spawn = [3, 0, 0]\n[[box]]\nmin = [-9, -1, -9]\nmax = [9, 0, 9]\nspin = 20\n',
  });
  await expect(page.locator('#place')).toHaveValue('wheel.toml');
  const earlier = await player.step(33 * 60);
  await player.hold(['Space'], 120);
  await expect(page.locator('#scrub')).toHaveAttribute('min', String(5 * 60));
  await page.locator('#scrub').fill(String(earlier.tick));
  await page.locator('#scrub').blur();
  expect((await player.step(0)).hash).toBe(earlier.hash);

  await player.set('abilities.jump.speed', '6');
  const apex = await player.step(12);
  expect(apex.position.y).toBeCloseTo(6 ** 2 / (2 * 30), 2);
  await player.save('Save run');
  expect(lastTick((await player.save(/^Save only/)).path).hash).toBe(apex.hash);
});

test('it plays in real time, from a gamepad too, and takes a setting as it plays', async ({
  player,
  page,
}) => {
  await player.open('character=default');
  await page.evaluate(() => {
    const pad = { axes: [0, -1, 0, 0], buttons: [{ pressed: false }, { pressed: true }] };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
    dispatchEvent(new Event('gamepadconnected'));
  });
  await expect(page.locator('#controls')).toContainText('Left stick');
  await page.keyboard.press('p');
  await page.waitForFunction(() => (window.playground?.session.frame.position.z ?? 7) < 5);
  await expect(page.locator('#abilities')).toContainText('crouch');
  await page.evaluate(() => (navigator.getGamepads = () => []));
  await page.keyboard.press('r');
  await player.set('movement.speed', '2');
  await page.keyboard.press('p');
  expect((await player.hold(['w'], 5)).animator.speed).toBeCloseTo(2);
});

test('the camera stays out of walls, and is smooth on stairs at any display rate', async ({
  player,
  page,
}) => {
  await player.open('character=default');
  for (const rate of [47, 144]) {
    await page.evaluate(() => window.playground?.restart({ spawn: { x: -5.5, y: 0, z: 1 } }));
    await page.keyboard.down('w');
    const heights = await page.evaluate((hz) => {
      const game = window.playground;
      if (!game) return [];
      game.paused = false;
      const seen = Array.from({ length: 1.6 * hz }, () => {
        game.frame(1 / hz);
        return game.scene.stage.camera.position.y;
      });
      game.paused = true;
      return seen;
    }, rate);
    await page.keyboard.up('w');
    const climbs = heights.slice(1).map((y, i) => (y - (heights[i] ?? 0)) * rate);
    expect((heights.at(-1) ?? 0) - (heights[0] ?? 0)).toBeCloseTo(2, 1);
    // The flight rises 2.5 m/s at this pace. A step taken in one tick would be 12 m/s.
    expect(Math.max(...climbs)).toBeLessThan(5);
    expect(Math.min(...climbs)).toBeGreaterThan(-0.01);
  }
  const cameraFrom = async (x: number, z: number, ticksUp: number): Promise<Vec3 | undefined> => {
    await page.evaluate((spawn) => window.playground?.restart({ spawn, yaw: 180 }), { x, y: 0, z });
    await player.hold(['ArrowUp'], ticksUp);
    return page.evaluate(() => {
      window.playground?.frame(0);
      return window.playground?.scene.stage.camera.position;
    });
  };
  // With its back to the tower, whose face is at z = -14.
  const atTower = await cameraFrom(13, -12, 5);
  expect(atTower?.z).toBeGreaterThan(-13.9);
  expect(atTower?.z).toBeLessThan(-13.5);
  // Looking up would put the camera in the first ledge, which is 1.4 m high, so it finds room over the top.
  const atLedge = await cameraFrom(0, -10, 25);
  expect(atLedge?.z).toBeLessThan(-11);
  expect(atLedge?.y).toBeGreaterThan(1.5);
});

test('1,000 walk in the square', async ({ player, page }) => {
  await player.open('place=movers');
  const poses = (): Promise<number[]> =>
    page.evaluate(() => [...(window.playground?.scene.exhibits[0] as CrowdView).throng.poses]);
  const before = await poses();
  await player.step(60);
  const after = await poses();
  expect(after).toHaveLength(7 * 1000);
  expect(after.filter((x, i) => i % 7 === 0 && x !== before[i]).length).toBeGreaterThan(950);
});
