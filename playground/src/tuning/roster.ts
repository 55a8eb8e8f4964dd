import { presets, type Settings } from 'surefoot';
import { recall, recalledKeys, remember } from '../storage';
import { causeOf } from '../ui/messages';
import { hasEdits, type StoredTuning, Tuning, untuned } from './tuning';
import { same, settingsOf, valuesOf } from './values';

/** Each character has its own key, so that two tabs do not overwrite each other's. */
const keyPrefix = 'character.';

export const isPreset = (name: string): boolean => (presets() as string[]).includes(name);

/** Every character that the user can choose, each with its own tuning. */
export class Roster {
  private readonly seen = new Map<string, StoredTuning>();

  /** The presets come first. */
  names(): string[] {
    return [...new Set([...presets(), ...recalledKeys(keyPrefix), ...this.seen.keys()])];
  }

  private stored(name: string): StoredTuning | undefined {
    return this.seen.get(name) ?? (recall(keyPrefix + name) as StoredTuning | undefined);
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
        this.get(name).settings.compile().dispose();
        return [];
      } catch (error) {
        remember(`unreadable.${name}`, this.stored(name));
        this.forget(name);
        return `Your stored ${name} cannot be opened: ${causeOf(error)}. The browser keeps it as surefoot.unreadable.${name}.`;
      }
    });
  }

  put({ name, stored, isOwnWork }: Tuning): void {
    const isNews = !same(stored, this.stored(name));
    this.seen.set(name, stored);
    if (isNews) remember(keyPrefix + name, isOwnWork ? stored : undefined);
  }

  forget(name: string): void {
    this.seen.delete(name);
    remember(keyPrefix + name, undefined);
  }

  /** A character from outside. It gets a number if its name is that of another, which has been tuned. */
  newcomer(stored: StoredTuning): Tuning {
    for (let number = 1; ; number++) {
      const name = number === 1 ? stored.name : `${stored.name} ${String(number)}`;
      const named = { ...stored, name };
      if (!this.isTuned(name) || same(this.stored(name), named)) return new Tuning(named);
    }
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
