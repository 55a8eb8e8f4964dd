// The edits that change which settings a character has, and so touch more than one key.
import { type Setting, Settings, type Value } from 'surefoot';
import type { Tuning } from './tuning';
import { isUnder, leafOf, parentOf, same } from './values';

export const isAbility = (group: string): boolean => parentOf(group) === 'abilities';
export const isProfile = (group: string): boolean => /^abilities\.[^.]+\.profiles\.[^.]+$/.test(group);

/** A new profile climbs ledges up to this much higher than the others do (m). */
const newProfileWindow = 0.5;

export const abilityKinds = (): readonly string[] => Settings.preset().find('abilities.jump.type').choices;

/** The keys that every kind of ability has. Idle has no others. */
export const commonAbilityKeys = (): string[] =>
  Settings.empty()
    .withGroup('abilities.idle')
    .table()
    .filter(({ key }) => isUnder(key, 'abilities'))
    .map(({ key }) => leafOf(key));

/** The groups directly under `parent`, in order. */
export function groupsIn(tuning: Tuning, parent: string): string[] {
  const groups = [...tuning.rows.keys()].map(parentOf).filter((group) => parentOf(group) === parent);
  return [...new Set(groups)];
}

function freeGroup(tuning: Tuning, wanted: string, first = 1): string {
  for (let number = first; ; number++) {
    const group = number === 1 ? wanted : `${wanted}_${String(number)}`;
    if (!tuning.has(group)) return group;
  }
}

/** An edit that adds a group, and that group's key. */
export interface Addition {
  readonly tuning: Tuning;
  readonly group: string;
}

export function addAbility(tuning: Tuning, kind: string): Addition {
  const group = freeGroup(tuning, `abilities.${kind}`);
  const isStance = ({ key, value }: Setting): boolean => leafOf(key) === 'type' && value === 'height_change';
  // Each stance needs a button of its own, so a second one gets a button that is named after it.
  const isRival = kind === 'height_change' && [...tuning.rows.values()].some(isStance);
  const own = isRival ? { [`${group}.inputs`]: [leafOf(group)], [`${group}.overlay`]: leafOf(group) } : {};
  return { group, tuning: tuning.with({ [`${group}.type`]: kind, ...own }) };
}

/** A lone profile is named too, because it may be the built-in one, which the first named profile replaces. */
export function addProfile(tuning: Tuning, parent: string): Addition {
  const profiles = groupsIn(tuning, parent);
  const heights = profiles.map(
    (profile) => [`${profile}.height`, Number(tuning.rows.get(`${profile}.height`)?.value)] as const,
  );
  const group = freeGroup(tuning, `${parent}.ledge`, profiles.length + 1);
  const highest = Math.max(...heights.map(([, height]) => height));
  return {
    group,
    tuning: tuning.with({
      ...Object.fromEntries(profiles.length === 1 ? heights : []),
      [`${group}.height`]: Number((highest + newProfileWindow).toFixed(3)),
      [`${group}.ledge_exit_distance`]: newProfileWindow,
    }),
  };
}

/** Also takes away whatever names the ability, since the character would not compile with it. */
function removeAbility(tuning: Tuning, group: string): Tuning {
  const name = leafOf(group);
  const gone = [group];
  const mended: Record<string, Value> = {};
  for (const { key, value, defaultValue } of tuning.rows.values()) {
    const leaf = leafOf(key);
    if (isUnder(key, group)) continue;
    if (isUnder(key, 'overlays') && key.includes(`.${group}.`)) gone.push(key);
    else if (parentOf(key).endsWith(`.costs.${name}`)) gone.push(parentOf(key));
    else if (['last_state', 'target'].includes(leaf) && value === name) gone.push(parentOf(key));
    else if (leaf === 'end_stance' && value === name) mended[key] = defaultValue;
    else if (['blocked_by', 'automatic_in'].includes(leaf) && isUnder(key, 'abilities')) {
      const names = value as readonly string[];
      if (names.includes(name) && !same(value, defaultValue))
        mended[key] = names.filter((other) => other !== name);
    }
  }
  return tuning.without([...new Set(gone)], mended);
}

export const removeGroup = (tuning: Tuning, group: string): Tuning =>
  isAbility(group) ? removeAbility(tuning, group) : tuning.without([group]);

/** Makes an ability another kind. It keeps the values that were set, if the new kind takes them. */
function changeKind(tuning: Tuning, group: string, kind: Value): Tuning {
  const type = `${group}.type`;
  if (same(kind, tuning.originalRows.get(type)?.value)) return tuning.restoring(group);
  const fresh = Settings.empty().with({ [type]: kind });
  const taken = new Map(fresh.table().map((row) => [row.key, row.allowed + row.unit]));
  const fits = (key: string, own: string): boolean =>
    taken.get(key) === tuning.rows.get(own)?.allowed.concat(tuning.rows.get(own)?.unit ?? '');
  const kept = [...tuning.rows.values()].filter(
    ({ key, value, defaultValue }) => isUnder(key, group) && !same(value, defaultValue) && fits(key, key),
  );
  const overlaid = [...tuning.rows.keys()].filter(
    (key) => key.includes(`.${group}.`) && !fits(key.slice(key.indexOf(group)), key),
  );
  const values = Object.fromEntries(kept.map(({ key, value }) => [key, value]));
  return tuning.without([group, ...overlaid], { ...values, [type]: kind });
}

export function setValue(tuning: Tuning, key: string, value: Value): Tuning {
  const isKind = leafOf(key) === 'type' && isAbility(parentOf(key));
  return isKind ? changeKind(tuning, parentOf(key), value) : tuning.withValue(key, value);
}
