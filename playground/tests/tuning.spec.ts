import { presets } from 'surefoot';
import { init } from 'surefoot/files';
import { expect, floor, lastTick, Player, surefoot, test, write } from './fixtures';

const jumpSpeed = 'abilities.jump.speed';
const ground = 'v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4\n';

test('a tuned character goes everywhere, and survives a reload and a link', async ({
  player,
  page,
  browser,
}) => {
  await player.open();
  await player.set(jumpSpeed, '9');
  const moves: Record<string, () => Promise<unknown>> = {
    'a level': async () => {
      await player.drop({ 'yard.obj': ground });
      await expect(page.locator('#place')).toHaveValue('yard.obj');
    },
    Scale: async () => {
      await page.locator('#scale').fill('2');
      await page.keyboard.press('Enter');
    },
    Place: () => player.goTo('surf'),
    'Its course': () => player.click('Its course'),
    'Watch the script': () => player.click('Watch the script'),
    'another character and back': async () => {
      await page.locator('#preset').selectOption('surf');
      expect(await player.setting(jumpSpeed)).not.toBe(9);
      await page.locator('#preset').selectOption({ label: 'traversal adventure (tuned)' });
    },
    'a reload': async () => {
      await page.reload();
      await player.started();
    },
  };
  for (const [name, move] of Object.entries(moves)) {
    await move();
    expect(await player.setting(jumpSpeed), name).toBe(9);
  }
  expect((await player.hold(['Space'], 27)).position.y, 'the apex').toBeCloseTo(9 ** 2 / (2 * 20), 2);

  await test.step('a dropped script plays with its own character, and the tuning is offered', async () => {
    await player.drop({
      'hop.toml': `character = "traversal_adventure"\n${floor}[[input]]\npress = ["jump"]\n`,
    });
    await expect(page.locator('#place')).toHaveValue('hop.toml');
    expect(await player.setting(jumpSpeed)).toBe(6.5);
    await player.click('Switch to traversal adventure');
    expect(await player.setting(jumpSpeed)).toBe(9);
  });

  await test.step("a link opens the character in another browser, beside that one's own tuning", async () => {
    await player.goTo('The ship');
    await player.openSettings();
    await player.click('Share');
    const link = new URL(await page.getByLabel('The link').inputValue());
    const friend = new Player(await browser.newPage(), link.origin);
    await friend.open();
    await friend.set(jumpSpeed, '4');
    await friend.page.goto(link.href);
    await friend.started();
    await expect(friend.page.locator('#place')).toHaveValue(/ship/);
    expect(await friend.setting(jumpSpeed)).toBe(9);
    await friend.page.locator('#preset').selectOption('traversal_adventure');
    expect(await friend.setting(jumpSpeed)).toBe(4);
    await friend.page.goto(link.href.slice(0, -9));
    await expect(friend.page.locator('#message')).toContainText('cut off');
    await friend.page.context().close();
  });

  await test.step('a stored tuning that no longer loads is set aside, and the page opens', async () => {
    await page.evaluate(() => {
      const key = 'surefoot.character.traversal_adventure';
      localStorage.setItem(key, localStorage.getItem(key)?.replace('jump.speed', 'jump.sped') ?? '');
    });
    await page.reload();
    await player.started();
    await expect(page.locator('#message')).toContainText('jump.sped');
    expect(await player.setting(jumpSpeed)).toBe(6.5);
  });
});

test('neither damaged storage nor a second tab loses a character', async ({ player, page }) => {
  await player.open();
  await test.step('damaged storage is kept, and a bad part of the address leaves the other parts', async () => {
    const cut = '{"name":"surf","base":"surf","removed":[],"set":{"abilities.jump.speed":9';
    await page.evaluate((text) => {
      localStorage.setItem('surefoot.character.surf', text);
      localStorage.setItem('surefoot.level.yard.obj', '{"scale":"wide","up":7}');
    }, cut);
    await player.open('place=nowhere&character=action_rpg');
    await expect(page.locator('#message')).toContainText(/surf .* damaged.*no place named nowhere/s);
    await expect(page.locator('#preset')).toHaveValue('action_rpg');
    expect(await page.evaluate(() => localStorage.getItem('surefoot.unreadable.surf'))).toBe(cut);
    await player.drop({ 'yard.obj': ground });
    await expect(page.locator('#place')).toHaveValue('yard.obj');
  });

  await test.step("two tabs tune one character, and neither's work is lost", async () => {
    const other = new Player(await page.context().newPage(), new URL(page.url()).origin);
    await other.open('character=action_rpg');
    await other.set(jumpSpeed, '3');
    await other.page.close();
    await player.set(jumpSpeed, '8');
    await player.set(jumpSpeed, '7');
    const copy = 'action_rpg (other tab)';
    await expect(page.locator('#message')).toContainText(copy);
    const copies = page.locator('#preset option', { hasText: 'other tab' });
    await expect(copies).toHaveCount(1);
    await page.locator('#preset').selectOption(copy);
    expect(await player.setting(jumpSpeed)).toBe(3);
    for (const [button, count] of Object.entries({ Forget: 0, Undo: 1, Redo: 0 })) {
      await player.click(button);
      await expect(copies, button).toHaveCount(count);
    }
    await page.locator('#preset').selectOption('action_rpg');
    expect(await player.setting(jumpSpeed)).toBe(7);
  });
});

test('values are typed, refused, marked, reset and undone', async ({ player, page }) => {
  await player.open();

  await test.step('a value out of range is refused with the range, and the old one is kept', async () => {
    for (const [key, typed, range, old] of [
      [jumpSpeed, '-5', 'at least 0', 6.5],
      ['motor.slope_limit', '120', 'from 0 to 89', 45],
      ['motor.gravity', 'fast', 'at least 0', 20],
    ] as const) {
      const row = await player.set(key, typed);
      await expect(row.getByRole('alert')).toContainText(range);
      await expect(row.locator('.value')).toHaveValue(String(old));
      expect(await player.setting(key)).toBe(old);
    }
  });

  await test.step('a value is applied when the typing is finished, and not before', async () => {
    const key = 'abilities.crouch.height_adjustment';
    const row = await player.find(key);
    await row.locator('.value').selectText();
    await page.keyboard.type('-1.5');
    await player.step(0);
    expect(await player.setting(key)).toBe(-0.6);
    await expect(row.getByRole('alert')).toBeHidden();
    await page.keyboard.press('Escape');
    expect(await player.setting(key)).toBe(-0.6);
    for (const [typed, value] of [
      ['-0.8', -0.8],
      ['-0,7', -0.7],
    ] as const) {
      await player.set(key, typed);
      await expect(row.getByRole('alert')).toBeHidden();
      expect(await player.setting(key)).toBe(value);
    }
    expect((await player.tap('c')).height).toBeCloseTo(1.8 - 0.7);
  });

  await test.step('a change is marked, measured, reset, undone and redone', async () => {
    const row = await player.set(jumpSpeed, '10');
    await expect(row).toHaveClass(/changed/);
    // The apex is speed² / (2 × gravity).
    await expect(page.locator('[data-figure="jump height"]')).toContainText(/2\.50 m\s*was 1\.06/);
    await player.click('Changes: 2');
    await expect(page.locator('#panel .setting')).toHaveCount(2);
    await player.click('Reset to 6.5');
    await expect(page.locator('#panel .setting')).toHaveCount(1);
    expect(await player.setting(jumpSpeed)).toBe(6.5);
    await page.keyboard.press('Control+z');
    expect(await player.setting(jumpSpeed)).toBe(10);
    await player.click('Redo');
    expect(await player.setting(jumpSpeed)).toBe(6.5);
    await player.click('Reset all');
    await expect(page.locator('#changes')).toHaveText('Changes: 0');
  });
});

test('the list of settings is dragged, scrolled and searched', async ({ player, page }) => {
  await player.open();

  await test.step('one drag of a slider is one step to undo', async () => {
    const slider = (await player.find('movement.speed')).getByRole('slider');
    await slider.hover({ position: { x: 28, y: 8 } });
    await page.mouse.down();
    for (const x of [40, 55, 70]) await slider.hover({ position: { x, y: 8 } });
    await page.mouse.up();
    expect(await player.setting('movement.speed')).toBeGreaterThan(7);
    await player.click('Undo');
    expect(await player.setting('movement.speed')).toBe(3);
  });

  await test.step('the wheel scrolls the list', async () => {
    await page.locator('#filter').fill('speed');
    await page.locator('#panel').getByRole('slider').first().hover();
    await page.mouse.wheel(0, 60);
    await expect.poll(() => page.locator('#panel').evaluate((list) => list.scrollTop)).toBeGreaterThan(0);
    await expect(page.locator('#changes')).toHaveText('Changes: 0');
  });

  await test.step('a search finds a setting by its effect', async () => {
    for (const [query, key] of [
      ['jump height', jumpSpeed],
      ['crouch height', 'abilities.crouch.height_adjustment'],
      ['Double jump', 'abilities.jump.air_jumps'],
      ['coyote', 'abilities.jump.coyote_time'],
    ] as const) {
      await page.locator('#filter').fill(query);
      await expect(page.locator('#panel .setting').first()).toHaveAttribute('data-key', key);
    }
  });
});

test('abilities and ledge profiles are added, changed and removed', async ({ player, page }) => {
  await player.open('character=default');
  await player.openSettings();
  const unfold = (key: string): Promise<void> => page.locator(`details[data-key="${key}"] > summary`).click();
  const profiles = 'abilities.ledge_grab.profiles';

  await test.step('a dash', async () => {
    await unfold('abilities');
    await page.getByLabel('Add an ability').selectOption('dash');
    await expect(page.locator('#controls')).toContainText('dash');
    expect((await player.tap('e', 12)).position.z).toBeCloseTo(7 - 4, 1);
    await player.click('Remove dash');
    await page.keyboard.press('r');
    expect((await player.tap('e', 12)).position.z).toBe(7);
  });

  await test.step('a second stance, on a spare key', async () => {
    await page.getByLabel('Add an ability').selectOption('height_change');
    expect((await player.tap('1')).active).toContain('height_change');
    await player.click('Undo');
  });

  await test.step('a second ledge profile leaves the first', async () => {
    await unfold('abilities.ledge_grab');
    await page.getByLabel('abilities.ledge_grab.enabled').check();
    await unfold(profiles);
    await player.click('Add a ledge profile');
    expect(await player.setting(`${profiles}.ledge_2.height`)).toBe(2);
    expect(await player.setting(`${profiles}.ledge.height`)).toBe(1.5);
    // The terrace's east wall is 2 m high.
    await player.from(-3.5, 0, -7, 90);
    expect((await player.tap('Space', 5)).active).toContain('ledge_grab');
    await player.click('Remove ledge 2');
    expect(await player.setting(`${profiles}.ledge_2.height`)).toBeUndefined();
  });

  await test.step('another type, which a saved run carries', async () => {
    await player.from(0, 0, 7);
    await expect((await player.set('abilities.jump.type', 'shaped_jump')).getByRole('alert')).toBeHidden();
    const apex = await player.hold(['Space'], 24);
    expect(apex.position.y).toBeCloseTo(2.5, 1);
    expect(lastTick((await player.save('Save run')).path).hash).toBe(apex.hash);
  });

  await test.step('an ability that others name can be removed and restored', async () => {
    await page.locator('#preset').selectOption('traversal_adventure');
    await page.locator('#filter').fill('');
    for (const name of ['crawl', 'crouch', 'hang']) {
      await unfold(`abilities.${name}`);
      await player.click(`Remove ${name}`);
      expect(await player.setting(`abilities.${name}.type`)).toBeUndefined();
    }
    await page.locator('.note', { hasText: 'crouch is removed' }).getByRole('button').click();
    expect(await player.setting('abilities.crouch.height_adjustment')).toBe(-0.6);
  });

  await test.step('a file whose profile replaces the inherited one gets a hint', async () => {
    const high = `[${profiles}.high]\nheight = 2.4\n`;
    await player.drop({ 'high.toml': high });
    await expect(page.locator('#message')).toContainText(`add the line [${profiles}.ledge]`);
    expect(await player.setting(`${profiles}.ledge.height`)).toBeUndefined();
    await player.drop({ 'both.toml': `[${profiles}.ledge]\n${high}` });
    await expect(page.locator('#message')).toHaveText('The character is now both.toml.');
    expect(await player.setting(`${profiles}.ledge.height`)).toBe(1.5);
  });
});

test('Export gives each preset as it is, and Import takes a file as it is', async ({ player, page }) => {
  await init();
  await player.open();
  await player.openSettings();
  for (const name of presets()) {
    const preset = surefoot('preset', name).replace(/^.*\n/, '');
    await page.locator('#preset').selectOption(name);
    expect((await player.save('Export')).text, name).toBe(preset);
    await page.locator('#files').setInputFiles(write(`${name}.toml`, preset));
    await expect(page.locator('#preset')).toHaveValue(`${name}.toml`);
    expect(await player.setting('motor.respawn')).toBe(false);
    const imported = await page.evaluate(() => window.playground?.session.scenario.settings.table());
    await page.locator('#preset').selectOption(name);
    expect(await page.evaluate(() => window.playground?.session.scenario.settings.table())).toEqual(imported);
  }
});
