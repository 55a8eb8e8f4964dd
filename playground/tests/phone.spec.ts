import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

/** The controls that reach outside the window, or whose middle something else covers. */
const outOfReach = (page: Page): Promise<string[]> =>
  page.locator('button, select, #stick, #right > details > summary, #scrub').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { left, right, top, bottom, width } = control.getBoundingClientRect();
        if (width === 0 || !control.checkVisibility()) return false;
        const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left < 0 || right > innerWidth || bottom > innerHeight || !control.contains(found);
      })
      .map((control) => control.id || control.textContent),
  );

test('it is played and tuned by touch, and fits every width from 360 px', async ({ player, page }) => {
  await player.open();
  const session = await page.context().newCDPSession(page);
  const fingers = async (
    type: 'touchStart' | 'touchMove' | 'touchEnd',
    ...points: { x: number; y: number }[]
  ): Promise<void> => {
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
    // A browser holds a finger's move back until the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const middleOf = async (selector: string): Promise<{ x: number; y: number }> => {
    const { x = NaN, y = NaN, width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
    return { x: x + width / 2, y: y + height / 2 };
  };

  await test.step('one thumb on the stick, and the other on jump', async () => {
    const stick = await middleOf('#stick');
    const pushed = { x: stick.x, y: stick.y - 70 };
    await fingers('touchStart', stick);
    await fingers('touchMove', pushed);
    expect((await player.step(30)).animator.speed).toBeCloseTo(3);
    await fingers('touchStart', pushed, await middleOf('#pads :text("jump")'));
    const { position } = await player.step(19);
    expect(position.y).toBeCloseTo(6.5 ** 2 / (2 * 20), 2);
    expect([position.x, position.z < 5]).toEqual([expect.closeTo(0), true]);
    await fingers('touchEnd');
    expect((await player.step(60)).animator.speed).toBe(0);
  });

  await test.step('the menu and the settings', async () => {
    await page.locator('#menu').tap();
    expect(await outOfReach(page)).toEqual([]);
    await page.locator('#preset').selectOption('action_rpg');
    await expect(page.locator('#pads button')).toHaveText(['jump', 'sprint', 'roll']);
    const row = await player.set('movement.speed', '2');
    expect(await player.setting('movement.speed')).toBe(2);
    await expect(row.locator('.reset')).toBeInViewport({ ratio: 0.9 });
    await page.locator('#share').tap();
    const isOnTop = await page.getByLabel('The link').evaluate((field) => {
      // On a slow machine, the message's time may have run out.
      field.closest('#message')?.removeAttribute('hidden');
      const { x, y, width, height } = field.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === field;
    });
    expect(isOnTop, 'the sheet of settings does not cover a message').toBe(true);
    await page.locator('#message').dispatchEvent('click');
    await page.locator('#settings > summary').tap();
  });

  await test.step('a drag to the right turns the view to the right', async () => {
    await fingers('touchStart', { x: 100, y: 330 });
    await fingers('touchMove', { x: 200, y: 330 });
    await fingers('touchEnd');
    await player.step(1);
    expect(await page.evaluate(() => window.playground?.session.frame.viewYaw)).toBeCloseTo(-30);
  });

  await player.goTo('Three footings');
  for (const [width, height] of [
    [360, 640],
    [667, 340],
    [768, 1024],
    [1440, 800],
  ] as const) {
    await page.setViewportSize({ width, height });
    expect.soft(await outOfReach(page), `at ${String(width)} px`).toEqual([]);
  }
});
