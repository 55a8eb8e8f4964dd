import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Player, sharedData, test } from './fixtures';

/** Twelve steps of 0.18 by 0.3 m, which rise toward -Z from z = -3. */
const stairs = (preset: string): string => `character = "${preset}"
spawn = [0, 0, 0]
[[box]]
min = [-9, -1, -30]
max = [9, 0, 9]
[[stairs]]
min = [-2, 0, -6.6]
max = [2, 2.16, -3]
steps = 12
[[box]]
min = [-2, 0, -30]
max = [2, 2.16, -6.6]
`;

interface Foot {
  /** The share of the ticks in which it was planted. */
  readonly planted: number;
  /** The highest that its toe was above a tread while planted, and the lowest that it ever was (m). */
  readonly highest: number;
  readonly lowest: number;
}

/** Walks up the stairs. Where each toe is comes from three.js's own matrices. */
async function climb(player: Player, preset: string, toes: string[], model?: string): Promise<Foot[]> {
  await player.open();
  await player.drop({ 'stairs.toml': stairs(preset) });
  await player.page.waitForFunction(() => window.playground?.session.scenario.level.parts.length === 14);
  if (model) {
    await player.page.locator('#files').setInputFiles(join(sharedData, 'characters', model));
    await player.page.waitForFunction(() => window.playground?.scene.avatar.animations.length);
  }
  return player.page.evaluate((names) => {
    const game = window.playground;
    if (!game) return [];
    const feet = names.map(() => ({ planted: 0, highest: 0, lowest: 0 }));
    const tread = (z: number): number => 0.18 * Math.min(Math.max(Math.floor((-3 - z) / 0.3) + 1, 0), 12);
    let ticks = 0;
    for (; game.session.frame.position.z > -8 && ticks < 600; ticks++) {
      game.session.step({ move: { forward: 0.5 } });
      game.touch();
      game.frame(0);
      const { avatar } = game.scene;
      const { leftFoot, rightFoot, leftHand, rightHand } = avatar.pose ?? {};
      feet.forEach((foot, i) => {
        const toe = avatar
          .getObjectByName(names[i] ?? '')
          ?.getWorldPosition(game.session.frame.position.clone());
        if (!toe) throw new Error(`there is no bone ${String(names[i])}`);
        // A toe may reach a little over the edge of its tread.
        foot.lowest = Math.min(foot.lowest, toe.y - tread(toe.z + 0.03));
        if (![leftFoot, rightFoot, leftHand, rightHand][i]?.planted) return;
        foot.planted++;
        foot.highest = Math.max(foot.highest, toe.y - tread(toe.z - 0.03));
      });
    }
    return feet.map((foot) => ({ ...foot, planted: ticks < 600 ? foot.planted / ticks : 0 }));
  }, toes);
}

const both = (hind: string, front: string, sides: string[]): string[] =>
  [hind, front].flatMap((name) => sides.map((side) => name.replace('*', side)));

/** `level` is the height of the toe's bone in the model, when it stands on a floor. */
function expectOnTreads(feet: Foot[], level: number): void {
  expect(feet).toHaveLength(4);
  for (const { planted, highest, lowest } of feet) {
    expect(planted).toBeGreaterThan(0.3);
    expect(highest).toBeLessThan(level + 0.03);
    expect(lowest).toBeGreaterThan(-0.02);
  }
}

test('a long body gets the four-legged figure, which keeps its feet on the treads', async ({ player }) => {
  expectOnTreads(await climb(player, 'horse', both('*Hind3', '*Front3', ['Left', 'Right'])), 0.15);
});

test('a rigged horse keeps its hooves on the treads', async ({ player }) => {
  test.skip(!existsSync(sharedData), 'the outside test data is absent');
  const toes = both('back_leg_leaf_*', 'front_leg_leaf_*', ['l', 'r']);
  expectOnTreads(await climb(player, 'horse', toes, 'm2m_horse.glb'), 0.02);
});

test('a rigged fox keeps its paws on the treads', async ({ player }) => {
  test.skip(!existsSync(sharedData), 'the outside test data is absent');
  const toes = both('Back_Leg_Tip_*', 'Front_Leg_Tip_*', ['L', 'R']);
  expectOnTreads(await climb(player, 'wolf', toes, 'm2m_fox.glb'), 0.02);
});
