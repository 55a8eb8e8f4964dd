import type { Setting } from 'surefoot';
import { leafOf } from './values';

/**
 * What designers call the effect of a setting. A pattern is tried on the key, with an ability's kind in place of
 * its name. Of two settings with the same effect, the more direct one is first.
 */
const effects: readonly (readonly [RegExp, string])[] = [
  [/^abilities\.(shaped_jump\.height|(jump|hop|chain_jump)\.speed)$/, 'jump height, power, force, gap'],
  [/^abilities\.height_change\.height_adjustment$/, 'crouch height, duck, stance'],
  [/^movement\.speed$/, 'walk speed, top speed, max speed, move speed, gap'],
  [/^abilities\.speed_change\.multiplier$/, 'run speed, sprint speed, top speed, max speed, gap'],
  [/^motor\.gravity$/, 'jump height, fall speed, floaty, gap'],
  [/\.air_jumps$/, 'double jump'],
  [/^movement\.(deceleration|friction|stop_speed|momentum_fade)$/, 'stopping distance, braking, slippery'],
  [/^movement\.air_(acceleration|control)$/, 'air control'],
  [/^motor\.slope_limit$/, 'max slope, floor angle'],
  [/^motor\.step_height$/, 'step height, stairs'],
  [/^abilities\.(ledge_grab\.profiles\.[^.]+|hang)\.height$/, 'ledge height, mantle, vault'],
  [/^abilities\.vault\.max_height$/, 'vault height'],
  [/^abilities\.wall_run\.(gravity_multiplier|duration)$/, 'wall run gap'],
  [/^abilities\.sprint_slide\.(deceleration|end_speed)$/, 'slide length'],
  [/^hull\.(height|radius)$/, 'character size, capsule'],
  [/^camera\.fov$/, 'field of view'],
];

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);

/** The settings that match a search, best first. A code for the animator changes no movement, so it comes last. */
export function search(rows: ReadonlyMap<string, Setting>, query: string): Setting[] {
  const asked = wordsOf(query);
  const matches = (text: string): boolean => {
    const words = wordsOf(text);
    return asked.every((start) => words.some((word) => word.startsWith(start)));
  };
  const rank = (row: Setting): number => {
    if (row.key === query.trim().toLowerCase()) return -1;
    const ability = /^abilities\.([^.]+)/.exec(row.key);
    const kind = ability && rows.get(`${ability[0]}.type`)?.value;
    const key =
      typeof kind === 'string' ? row.key.replace(/^abilities\.[^.]+/, `abilities.${kind}`) : row.key;
    const effect = effects.findIndex(([pattern]) => pattern.test(key));
    const phrases = effects[effect]?.[1].split(', ') ?? [];
    const isCode = row.help.includes("animator's");
    if (phrases.some((phrase) => matches(`${phrase} ${ability?.[1] ?? ''}`))) {
      // A search that names the ability prefers it to the others of its kind.
      return (effect + (asked.includes(ability?.[1] ?? '') ? 0 : 0.5)) / effects.length;
    }
    if (matches(row.key)) return isCode ? 4 : matches(leafOf(row.key)) ? 1 : 2;
    return matches(`${row.key} ${row.help}`) ? (isCode ? 4 : 3) : Infinity;
  };
  return [...rows.values()]
    .map((row) => ({ row, place: rank(row) }))
    .filter(({ place }) => place < Infinity)
    .sort((a, b) => a.place - b.place)
    .map(({ row }) => row);
}
