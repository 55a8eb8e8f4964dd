import { presets, type Settings } from 'surefoot';
import { moveStored, recall, recalledKeys, remember } from '../storage';
import { causeOf, tell } from '../ui/messages';
import { hasEdits, isStoredTuning, type StoredTuning, Tuning, untuned } from './tuning';
import { same, settingsOf, valuesOf } from './values';

/** Each character has its own key, so that two tabs do not overwrite each other's. */
const keyPrefix = 'character.';

export const isPreset = (name: string): boolean => (presets() as string[]).includes(name);

/** The first of "name", "name 2", "name 3" and so on that is free. */
function numbered(name: string, isFree: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name} ${String(number)}`;
    if (isFree(candidate)) return candidate;
  }
}

function recalled(name: string): StoredTuning | undefined {
  const data = recall(keyPrefix + name);
  return isStoredTuning(data) ? data : undefined;
}

/** Every character that the user can choose, each with its own tuning. */
export class Roster {
  private readonly seen = new Map<string, StoredTuning>();
  /** What the browser held for each character when this tab last read or wrote it. */
  private readonly held = new Map<string, StoredTuning | undefined>();

  /** The presets come first. */
  names(): string[] {
    return [...new Set([...presets(), ...recalledKeys(keyPrefix), ...this.seen.keys()])];
  }

  private stored(name: string): StoredTuning | undefined {
    return this.seen.get(name) ?? recalled(name);
  }

  isTuned(name: string): boolean {
    const stored = this.stored(name);
    return stored !== undefined && hasEdits(stored);
  }

  get(name: string): Tuning {
    return new Tuning(this.stored(name) ?? untuned(name));
  }

  /** Moves each stored character that no longer loads to another key, and says so. */
  setAsideUnreadable(): string[] {
    return recalledKeys(keyPrefix).flatMap((name) => {
      try {
        if (!recalled(name)) throw new Error('its text is damaged');
        this.get(name).settings.compile().dispose();
        return [];
      } catch (error) {
        moveStored(keyPrefix + name, `unreadable.${name}`);
        return `Your stored ${name} cannot be opened: ${causeOf(error)}. The browser keeps it as surefoot.unreadable.${name}.`;
      }
    });
  }

  put({ name, stored, isOwnWork }: Tuning): void {
    const isNews = !same(stored, this.stored(name));
    if (!this.held.has(name)) this.held.set(name, recalled(name));
    this.seen.set(name, stored);
    if (isNews) this.write(name, isOwnWork ? stored : undefined);
  }

  forget(name: string): void {
    this.seen.delete(name);
    this.write(name, undefined);
  }

  /** A version that another tab has stored meanwhile is not overwritten: it gets a name of its own. */
  private write(name: string, stored: StoredTuning | undefined): void {
    const theirs = recalled(name);
    if (theirs && !same(theirs, this.held.get(name)) && !same(theirs, stored)) {
      const names = this.names();
      const copy = numbered(`${name} (other tab)`, (candidate) => !names.includes(candidate));
      remember(keyPrefix + copy, { ...theirs, name: copy, imported: true });
      tell(`Another tab has changed this character too. Its version is in the Character list as ${copy}.`);
    }
    remember(keyPrefix + name, stored);
    this.held.set(name, recalled(name));
  }

  /** A character from outside. It gets a number if its name is that of another, which has been tuned. */
  newcomer(stored: StoredTuning): Tuning {
    const isFree = (name: string): boolean =>
      !this.isTuned(name) || same(this.stored(name), { ...stored, name });
    return new Tuning({ ...stored, name: numbered(stored.name, isFree) });
  }

  /**
   * The character that a scenario or a report describes. If that is a plain preset, it has the user's tuning of
   * the preset, unless it must be `exact`.
   */
  describedBy(file: string, preset: string, settings: Settings, exact: boolean): Tuning {
    const values = valuesOf(settings);
    const isPlain = isPreset(preset) && same(values, valuesOf(settingsOf({ character: preset, set: {} })));
    if (isPlain && !(exact && this.isTuned(preset))) return this.get(preset);
    return this.newcomer(untuned(`as in ${file}`, isPlain ? preset : values));
  }
}
