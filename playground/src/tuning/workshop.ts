import { recall, remember } from '../storage';
import { Roster } from './roster';
import { type StoredTuning, Tuning, untuned } from './tuning';
import { same } from './values';

/** Puts a tuning into play, or throws. `isNew` is true for another character, and `key` names a single edit. */
export type Apply = (tuning: Tuning, isNew: boolean, key: string) => void;

interface Edit {
  readonly before: StoredTuning;
  readonly after: StoredTuning;
  /** The edits of one drag of a slider share this, and are undone together. */
  readonly gesture: object | undefined;
  /** It took the character of `before` out of the list. */
  readonly forgets?: boolean;
}

/** The character in play, and the history of the edits to it. */
export class Workshop {
  readonly roster = new Roster();
  current = new Tuning(untuned('default'));
  private readonly done: Edit[] = [];
  private undone: Edit[] = [];
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly apply: Apply) {}

  /** Takes up the character that the last visit left in play, if that was the user's own work. */
  resume(): void {
    const name = recall('current');
    if (typeof name === 'string' && this.roster.names().includes(name)) this.current = this.roster.get(name);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Takes note of a character that is already in play. */
  adopt(tuning: Tuning): void {
    this.current = tuning;
    this.roster.put(tuning);
    remember('current', tuning.isOwnWork ? tuning.name : undefined);
    for (const listener of this.listeners) listener();
  }

  /** Puts a character into play. If it does not compile, this throws and nothing changes. */
  choose(tuning: Tuning, key = ''): void {
    tuning.settings.compile().dispose();
    this.apply(tuning, tuning.name !== this.current.name, key);
    this.adopt(tuning);
  }

  edit(tuning: Tuning, key = '', gesture?: object): void {
    const before = this.current.stored;
    if (same(before, tuning.stored)) return;
    this.choose(tuning, key);
    const earlier = gesture && this.done.at(-1)?.gesture === gesture ? this.done.pop() : undefined;
    this.record({ before: earlier?.before ?? before, after: tuning.stored, gesture });
  }

  /** Takes the character out of the list, and puts another into play. Undo brings it back. */
  forget(replacement: Tuning): void {
    const before = this.current.stored;
    this.choose(replacement);
    this.roster.forget(before.name);
    this.record({ before, after: replacement.stored, gesture: undefined, forgets: true });
  }

  private record(edit: Edit): void {
    this.done.push(edit);
    this.undone = [];
    this.adopt(this.current);
  }

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  undo(): void {
    this.travel(this.done, this.undone, 'before');
  }

  redo(): void {
    this.travel(this.undone, this.done, 'after');
  }

  private travel(from: Edit[], to: Edit[], side: 'before' | 'after'): void {
    const edit = from.pop();
    if (!edit) return;
    to.push(edit);
    if (edit.forgets && side === 'after') this.roster.forget(edit.before.name);
    this.choose(new Tuning(edit[side]));
  }
}
