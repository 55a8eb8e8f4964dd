import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Vec3 } from 'surefoot';
import { generatedRig, tailSwing } from '../../bindings/js/test/generated-rig.js';
import { expect, type Player, sharedData, test } from './fixtures';

/** The names of some of a model's bones. */
type Bones = Record<'head' | 'hand' | 'foot' | 'hips', string>;
/** What is shown in one tick, with where three.js draws each of the bones. */
type Shot = Record<keyof Bones | 'feet', Vec3> & { state: string };

/** Runs some ticks, and poses the model after each. Nothing is rendered, to save time. */
function film(page: Page, bones: Bones, ticks: number): Promise<Shot[]> {
  return page.evaluate(
    ([names, length]) => {
      const game = window.playground;
      if (!game) return [];
      game.scene.stage.draw = () => undefined;
      return Array.from({ length }, () => {
        game.step(1);
        game.frame(0);
        const { avatar } = game.scene;
        const feet = game.session.frame.position;
        const place = (name: string): Vec3 => {
          const bone = avatar.getObjectByName(name);
          if (!bone) throw new Error(`there is no bone ${name}`);
          return bone.getWorldPosition(feet.clone());
        };
        const [head, hand, foot, hips] = [names.head, names.hand, names.foot, names.hips].map(place);
        return { head, hand, foot, hips, feet, state: avatar.pose?.state } as Shot;
      });
    },
    [bones, ticks] as const,
  );
}

const spread = (values: number[]): number => Math.max(...values) - Math.min(...values);

/** Goes through the moves of the opening course. The limits are those of a human who is 1.8 m tall. */
async function checkMoves(player: Player, bones: Bones): Promise<void> {
  const { page } = player;
  const from = (x: number, y: number, z: number): Promise<void> =>
    page.evaluate((spawn) => window.playground?.restart({ spawn }), { x, y, z });
  const holding = async (keys: string[], lead: number): Promise<Shot[]> => {
    for (const key of keys) await page.keyboard.down(key);
    await player.step(lead);
    const shots = await film(page, bones, 45);
    for (const key of keys) await page.keyboard.up(key);
    return shots;
  };
  const stride = (shots: Shot[]): number => spread(shots.map(({ foot, feet }) => foot.z - feet.z));

  await from(0, 0, 11);
  for (const { head, hand, foot } of await holding([], 30)) {
    expect(head.y, 'idle: upright').toBeGreaterThan(1.45);
    expect(foot.y, 'idle: on the floor').toBeLessThan(0.13);
    expect(hand.y, 'idle: no T-pose').toBeLessThan(1.1);
  }
  expect(stride(await holding(['w'], 20)), 'the legs swing').toBeGreaterThan(0.4);
  await from(0, 0, 11);
  expect(stride(await holding(['w', 'Shift'], 20)), 'the legs swing in a run').toBeGreaterThan(0.5);

  await from(0, 0, 11);
  await player.tap('c');
  const crouched = await holding(['w'], 30);
  expect(Math.max(...crouched.map(({ head }) => head.y)), 'the head is in the hull').toBeLessThan(1.3);
  expect(stride(crouched)).toBeGreaterThan(0.2);

  await from(11, -1.5, 1);
  const swimming = await holding(['w'], 90);
  for (const { state, head, hips } of swimming) {
    expect(state).toBe('swim');
    expect(Math.abs(head.y + 0.3), 'the head is at the surface').toBeLessThan(0.3);
    expect(hips.z - head.z, 'the body lies flat').toBeGreaterThan(0.35);
  }
  expect(spread(swimming.map(({ hand, feet }) => hand.z - feet.z)), 'the arms pull').toBeGreaterThan(0.15);

  // The edge is at y = 6.4 and z = -19. A wrist is about 9 cm from the middle of its palm.
  await from(0, 3.6, -18.5);
  await player.hold(['w'], 20);
  await player.hold(['Space'], 20);
  for (const { state, hand } of await holding([], 40)) {
    expect(state).toBe('hang');
    expect(Math.hypot(hand.y - 6.4, hand.z + 19), 'the hand is on the edge').toBeLessThan(0.12);
  }

  // The rungs are on the tower's face, at z = -14.
  await from(11.5, 0, -12.8);
  const climbing = await holding(['w'], 90);
  for (const { state, head, hand } of climbing) {
    expect(state).toBe('climb');
    expect(head.z, 'the head is clear of the rungs').toBeGreaterThan(-13.87);
    expect(hand.z).toBeLessThan(-13.75);
  }
  expect(spread(climbing.map(({ hand, feet }) => hand.y - feet.y)), 'hand over hand').toBeGreaterThan(0.2);
}

const generatedBones = {
  head: 'mixamorigHead',
  hand: 'mixamorigLeftHand',
  foot: 'mixamorigLeftFoot',
  hips: 'mixamorigHips',
};

test('a rigged model replaces the figure, and its bones move by its clips and by IK', async ({
  player,
  page,
}) => {
  await player.open();
  await player.drop({ 'rig.glb': generatedRig() });
  const idle = page
    .locator('#clips .setting', { has: page.getByText('idle', { exact: true }) })
    .locator('select');
  await expect(idle).toHaveValue('Armature|Idle_Loop');
  await checkMoves(player, generatedBones);

  const tailAt = (tick: number): Promise<number[]> =>
    page.evaluate((to) => {
      window.playground?.seek(to);
      window.playground?.frame(0);
      const turn = window.playground?.scene.avatar.getObjectByName('mixamorigTail')?.rotation;
      return [turn?.x ?? NaN, turn?.z ?? NaN];
    }, tick);
  await page.evaluate(() => window.playground?.restart({ spawn: { x: 0, y: 0, z: 7 } }));
  await player.step(100);
  // The tail is at one end of its swing after three quarters of the loop, and at the other after five.
  expect(await tailAt(75)).toEqual([expect.closeTo(tailSwing, 1), expect.closeTo(0)]);
  expect(await tailAt(45), 'the timeline moves the clip').toEqual([
    expect.closeTo(-tailSwing, 1),
    expect.closeTo(0),
  ]);
  await idle.selectOption('Wave');
  expect(await tailAt(45)).toEqual([expect.closeTo(0), expect.closeTo(-tailSwing, 1)]);

  await page.getByRole('button', { name: 'Back to the built-in figure' }).click();
  await checkMoves(player, { head: 'Head', hand: 'LeftHand', foot: 'LeftFoot', hips: 'Hips' });
});

test('a real model makes every move, with no mapping by hand', async ({ player, page }) => {
  test.skip(!existsSync(sharedData), 'the outside test data is absent');
  await player.open();
  await page.locator('#files').setInputFiles(join(sharedData, 'characters/quaternius_human.glb'));
  await expect(page.locator('#message')).toContainText('human.glb is the figure now');
  await checkMoves(player, { head: 'DEF-head', hand: 'DEF-handL', foot: 'DEF-footL', hips: 'DEF-hips' });
});
