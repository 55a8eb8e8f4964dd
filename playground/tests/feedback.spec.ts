// What the page tells a player, and how it gets them out of trouble.
import { presets } from 'surefoot';
import { init } from 'surefoot/files';
import type { FootingsView } from '../src/view/footings-view';
import { expect, lastTick, test } from './fixtures';

test('no script is told that it cannot, each finishes, and a fall after it respawns', async ({
  player,
  page,
}) => {
  await init();
  await player.open();
  for (const name of presets().slice(1)) {
    await player.goTo(name.replace('_', ' '));
    await player.click('Watch the script');
    const told = await page.evaluate(() => {
      const game = window.playground;
      const words = new Set<string | undefined>();
      while (game?.session.automatic) {
        game.step(1);
        const { presses, fate, tick } = game.session.frame;
        if (presses.complaint?.tick === tick) words.add(`${presses.complaint.words} at ${String(tick)}`);
        words.add(fate.notice?.words);
      }
      return [...words].filter(Boolean);
    });
    expect.soft(told, name).toEqual(['Finished!']);
    const end = await player.step(0);
    const back = await player.holdUntil(
      ['d', 'Space'],
      ({ position }) => position.z > end.position.z + 40,
      30,
    );
    await expect(page.locator('#notice')).toHaveText('Fell in');
    if (name === 'action_rpg') expect(lastTick((await player.save('Save run')).path).hash).toBe(back.hash);
  }
});

test('the readout, the banners and the hints say what is so', async ({ player, page }) => {
  await player.open();
  const [complaint, chips] = [page.locator('#complaint'), page.locator('#abilities li')];

  await test.step('a press that is buffered until the landing is no refusal, and an earlier one is', async () => {
    // A jump of 6.5 m/s under a gravity of 20 m/s² lasts 39 ticks.
    await player.tap('Space', 36);
    expect((await player.tap('Space', 15)).position.y).toBeGreaterThan(0.5);
    await expect(complaint).toBeHidden();
    await player.tap('Space', 10);
    await expect(complaint).toHaveText("can't jump: not grounded");
  });

  await test.step('a blocked press names what blocks it, and no chip repeats', async () => {
    await page.keyboard.press('r');
    await player.tap('z');
    await player.tap('Space', 10);
    await expect(complaint).toHaveText("can't jump: blocked by crawl");
    await expect(chips).toHaveText(['crawl', 'idle']);
  });

  await test.step('the speed on a ladder is that of the climb', async () => {
    await player.from(11.5, 0, -12.8);
    expect((await player.hold(['w'], 90)).active).toContain('climb');
    await expect(page.locator('#speed')).toHaveText('2.00 m/s');
  });

  await test.step('the hints cover the mouse, the wheel and H', async () => {
    await expect(page.locator('#controls')).toContainText(/Click\s*mouse look.*Wheel\s*zoom/);
    await page.keyboard.press('h');
    await expect(page.locator('#toolbar')).toBeHidden();
    await page.getByRole('button', { name: 'show panels' }).click();
    await expect(page.locator('#toolbar')).toBeVisible();
  });

  await test.step('after Escape closes a list, the keys move the character', async () => {
    for (const list of ['#place', '#preset']) {
      await page.keyboard.press('r');
      await page.locator(list).click();
      await page.keyboard.press('Escape');
      expect((await player.hold(['w'], 30)).position.z).toBeLessThan(6);
      await page.locator(list).focus();
      expect((await player.hold(['s'], 90)).position.z).toBeGreaterThan(8);
      await expect(page.locator('#place')).toHaveValue(/course/);
      await expect(page.locator('#preset')).toHaveValue('traversal_adventure');
    }
  });
});

test('no sign is in front of the figure', async ({ player, page }) => {
  await player.open();
  // The walk goes over the ice, through its sign.
  await player.from(-10, 0, 15);
  await page.mouse.move(450, 300);
  for (let notch = 0; notch < 6; notch++) await page.mouse.wheel(0, 100);
  await page.keyboard.down('w');
  const { seen, covering } = await page.evaluate(() => {
    const counts = { seen: 0, covering: 0 };
    const game = window.playground;
    for (let i = 0; game && i < 40; i++) {
      game.step(6);
      game.frame(0);
      const { camera, scene } = game.scene.stage;
      const feet = camera.worldToLocal(game.session.frame.position.clone());
      const head = camera.worldToLocal(game.session.frame.position.clone().setY(1.8));
      scene.traverseVisible((object) => {
        if (object.type !== 'Sprite') return;
        const { scale } = object;
        const sign = camera.worldToLocal(object.getWorldPosition(feet.clone()));
        const [low, high] = [feet, head].map((end) => end.clone().multiplyScalar(sign.z / end.z));
        if (!low || !high || sign.z > 0) return;
        counts.seen++;
        const overlaps =
          Math.abs(low.x - sign.x) < scale.x / 2 && sign.y < high.y && sign.y + scale.y > low.y;
        if (overlaps && sign.z > feet.z) counts.covering++;
      });
    }
    return counts;
  });
  await page.keyboard.up('w');
  expect(seen).toBeGreaterThan(40);
  expect(covering).toBe(0);
});

test('action_rpg locks on to the foe, shows its stamina, and walks out of the pool', async ({
  player,
  page,
}) => {
  await player.open('place=action_rpg');
  await player.from(4, 0, 0);
  await player.tap('t');
  await expect(page.locator('#target')).toBeVisible();
  const { position } = await player.hold(['w'], 60);
  expect(position.z).toBeLessThan(-2);
  expect(position.x, 'W goes toward the foe, at (0, -8)').toBeCloseTo(4 + position.z / 2, 0);
  await player.tap('t');
  await expect(page.locator('#target')).toBeHidden();

  await player.from(0, 1.52, -54);
  await player.tap('t');
  await expect(page.locator('#message'), 'the finish is no target').toContainText('no foe ahead');
  await expect(page.locator('#target')).toBeHidden();

  await player.tap('e');
  await expect(page.locator('#stamina')).toBeVisible();
  await expect(page.locator('#stamina'), 'a roll costs a quarter').toHaveJSProperty('value', 0.75);

  await player.goTo('Opening course');
  await expect(page.locator('#stamina')).toBeHidden();
  await page.locator('#preset').selectOption('action_rpg');
  await player.from(14.7, 0, 3);
  await player.holdUntil(['w'], ({ position }) => position.y < -1.5);
  const out = await player.holdUntil(['w'], ({ position }) => position.z < -8.5);
  expect(out.position.y).toBeCloseTo(0, 2);
});

test('the lift crushes and says so, and the pad reaches the planet with no key held', async ({
  player,
  page,
}) => {
  await init();
  await player.open('place=movers');
  // The lift waits for 1.5 s, and then rises. The character walks under it.
  await player.from(-8.5, 3, 1.5);
  await player.step(150);
  await player.holdUntil(['w'], ({ position }) => position.z < -2, 3);
  const crushed = await player.holdUntil([], ({ position }) => position.z > 0, 20);
  await expect(page.locator('#notice')).toHaveText('Crushed by the lift');
  // The lift's underside comes down at 2.5 m/s from y = 7.75, after 1.5 + 1.9 + 1.5 s. The floor is at y = 3.
  const cut = await page.evaluate(
    () => window.playground?.session.frames.filter((f) => f.jumpCut).at(-1)?.tick,
  );
  expect((cut ?? NaN) / 60, 'it is taken away before the lift passes into it').toBeLessThan(
    4.9 + (7.75 - 3 - crushed.height) / 2.5 + 3 / 60,
  );
  expect(crushed.position.y).toBeCloseTo(3, 1);

  for (const name of presets()) {
    await page.locator('#preset').selectOption(name);
    await player.from(pad.x, 3, pad.z + 2.5);
    await player.holdUntil(['w'], ({ grounded }) => !grounded, 2);
    const {
      position: { x, y, z },
    } = await player.holdUntil([], ({ grounded }) => grounded, 30);
    expect.soft(Math.hypot(x - planet.x, y - planet.y, z - planet.z), name).toBeLessThan(planet.radius + 1);
  }
});
const pad = { x: 9, z: -5 };
const planet = { x: 12, y: 13, z: -15, radius: 4 };

test('the three footings are seen from the side, under a caption that stays', async ({ player, page }) => {
  await player.open('place=footings');
  await player.step(260);
  // A ball of radius 30 cm whose centre is 19 cm past an edge has sunk by 30 - √(30² - 19²) cm.
  await expect(page.locator('#caption figure')).toHaveText([
    /round.*19 cm out, 7 cm down/,
    /flat.*19 cm out, 0 cm down/,
    /point.*dropped 0 cm out/,
  ]);
  const { forward, pastTheEdge } = await page.evaluate(() => {
    const { exhibits, stage } = window.playground?.scene ?? {};
    return {
      forward: stage?.camera.getWorldDirection(stage.camera.position.clone()),
      pastTheEdge: (exhibits?.[0] as FootingsView).walkers.map(
        ({ frames, edge }) => (frames.find(({ ground }) => !ground.grounded)?.position.x ?? NaN) - edge,
      ),
    };
  });
  expect(forward?.z, 'they walk along X').toBeCloseTo(-1);
  const [round = NaN, flat = NaN, point = NaN] = pastTheEdge;
  expect(point).toBeCloseTo(0, 1);
  expect(flat).toBeCloseTo(0.3, 1);
  expect(round).toBeGreaterThan(0.21);
  expect(round).toBeLessThan(flat);

  await player.hold(['w'], 30 * 60);
  await expect(page.locator('#caption')).toBeVisible();
  await player.goTo('Opening course');
  await expect(page.locator('#caption')).toBeHidden();
});
