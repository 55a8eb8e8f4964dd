import type { Setting } from 'surefoot';
import * as edits from '../tuning/edits';
import { search } from '../tuning/search';
import type { Tuning } from '../tuning/tuning';
import { leafOf, parentOf } from '../tuning/values';
import type { Workshop } from '../tuning/workshop';
import { button, byId, element, make, on, select, spaced, styled } from './dom';
import { attempt } from './messages';
import { SettingRow } from './setting-row';

/** The folders that are tuned most often come first. */
const firstFolders = ['movement', 'abilities', 'motor'];

/** A control for each row of the settings table: in folders, or as the results of a search. */
export class Panel {
  private readonly list = byId('panel');
  private readonly filter = element('filter', HTMLInputElement);
  private readonly onlyChanges = byId('changes');
  private readonly controls = new Map<string, SettingRow>();
  private readonly opened = new Set<string>();
  /** What the list was last built from. It is rebuilt only on a change, so that a field keeps the focus. */
  private built = '';

  constructor(private readonly workshop: Workshop) {
    this.filter.addEventListener('input', () => this.find(this.filter.value));
    this.filter.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter' || key === 'Escape') this.filter.blur();
    });
    on(this.onlyChanges, 'click', () => {
      this.onlyChanges.ariaPressed = String(this.onlyChanges.ariaPressed !== 'true');
      this.filter.value = '';
      this.show();
    });
  }

  find(query: string): void {
    this.filter.value = query;
    this.onlyChanges.ariaPressed = 'false';
    this.show();
    this.list.scrollTop = 0;
  }

  show(): void {
    const tuning = this.workshop.current;
    const all = [...tuning.rows.values()];
    const changed = all.filter((row) => tuning.isChanged(row));
    const groups = [...new Set(all.map(({ key }) => parentOf(key)))];
    const added = groups.filter(
      (group) =>
        (edits.isAbility(group) || edits.isProfile(group)) && !tuning.has(group, tuning.originalRows),
    );
    const removed = tuning.stored.removed.filter((group) => !tuning.has(group) && !tuning.rows.has(group));
    this.onlyChanges.textContent = `Changes: ${String(changed.length + added.length + removed.length)}`;

    const query = this.filter.value.trim();
    const isReview = this.onlyChanges.ariaPressed === 'true';
    const found = query ? search(tuning.rows, query) : isReview ? changed : undefined;
    const notes = query ? [[], []] : [isReview ? added : [], removed];
    const source = JSON.stringify([(found ?? all).map(identity), notes, found === undefined]);
    if (source !== this.built) {
      this.built = source;
      this.build(found, notes[0] ?? [], notes[1] ?? []);
    }
    for (const row of found ?? all) this.controls.get(identity(row))?.show(row, tuning);
    for (const folder of this.list.querySelectorAll('details'))
      folder.classList.toggle('added', added.includes(folder.dataset.key ?? ''));
  }

  private build(found: readonly Setting[] | undefined, added: string[], removed: string[]): void {
    const { scrollTop } = this.list;
    const note = (group: string, what: string, action: HTMLElement): HTMLElement =>
      styled('div', 'note', `${spaced(leafOf(group))} is ${what}`, action);
    const restore = (group: string): HTMLElement =>
      button('Restore', () => this.edit((tuning) => tuning.restoring(group)));
    this.list.classList.toggle('flat', found !== undefined);
    this.list.replaceChildren(
      ...(found?.map((row) => this.control(row)) ?? this.folders()),
      ...added.map((group) => note(group, 'added', this.removeButton(group))),
      ...removed.map((group) => note(group, 'removed', restore(group))),
    );
    if (this.list.childElementCount === 0) this.list.append(styled('div', 'note', 'There are none.'));
    this.list.scrollTop = scrollTop;
  }

  private control(row: Setting): HTMLElement {
    const control =
      this.controls.get(identity(row)) ??
      new SettingRow(row, (key, value, gesture) => {
        this.workshop.edit(edits.setValue(this.workshop.current, key, value), key, gesture);
      });
    this.controls.set(identity(row), control);
    return control.element;
  }

  private folders(): Element[] {
    const root = make('div');
    const folders = new Map([['', root]]);
    const folderOf = (group: string): HTMLElement => {
      const folder = folders.get(group) ?? folderOf(parentOf(group)).appendChild(this.folder(group));
      folders.set(group, folder);
      return folder;
    };
    for (const group of firstFolders) folderOf(group);
    const rows = [...this.workshop.current.rows.values()];
    // What is particular to an ability comes before the keys that every ability has.
    const common = edits.commonAbilityKeys();
    const isCommon = ({ key }: Setting): boolean =>
      edits.isAbility(parentOf(key)) && common.includes(leafOf(key));
    for (const ability of edits.groupsIn(this.workshop.current, 'abilities')) folderOf(ability);
    for (const row of [...rows.filter((each) => !isCommon(each)), ...rows.filter(isCommon)])
      folderOf(parentOf(row.key)).append(this.control(row));
    for (const [group, folder] of folders) {
      const action = this.actionOf(group);
      if (action) folder.append(styled('div', 'note', action));
    }
    return [...root.children];
  }

  private folder(group: string): HTMLElement {
    const title = make('summary', spaced(leafOf(group)));
    title.addEventListener('pointerup', () => title.blur());
    const folder = Object.assign(document.createElement('details'), { open: this.opened.has(group) });
    folder.dataset.key = group;
    folder.addEventListener('toggle', () => this.opened[folder.open ? 'add' : 'delete'](group));
    folder.append(title);
    return folder;
  }

  /** The control at the end of a folder, which adds to it or removes it. */
  private actionOf(group: string): HTMLElement | undefined {
    if (group === 'abilities') {
      const kinds = select(
        ['', ...[...edits.abilityKinds()].sort()],
        (kind) => spaced(kind) || 'Add an ability…',
      );
      kinds.ariaLabel = 'Add an ability';
      on(kinds, 'change', () => {
        const kind = kinds.value;
        kinds.value = '';
        this.add((tuning) => edits.addAbility(tuning, kind));
      });
      return kinds;
    }
    if (edits.isProfile(`${group}.any`))
      return button('Add a ledge profile', () => this.add((tuning) => edits.addProfile(tuning, group)));
    const isSpare =
      edits.isProfile(group) && edits.groupsIn(this.workshop.current, parentOf(group)).length > 1;
    return edits.isAbility(group) || isSpare ? this.removeButton(group) : undefined;
  }

  private removeButton(group: string): HTMLElement {
    return button(`Remove ${spaced(leafOf(group))}`, () =>
      this.edit((tuning) => edits.removeGroup(tuning, group)),
    );
  }

  private edit(change: (tuning: Tuning) => Tuning): void {
    void attempt(() => this.workshop.edit(change(this.workshop.current)));
  }

  private add(addition: (tuning: Tuning) => edits.Addition): void {
    void attempt(() => {
      const { tuning, group } = addition(this.workshop.current);
      this.opened.add(group);
      this.workshop.edit(tuning);
      this.list
        .querySelector(`details[data-key="${CSS.escape(group)}"]`)
        ?.scrollIntoView({ block: 'nearest' });
    });
  }
}

/** A key can mean another setting under another movement model, or in another kind of ability. */
const identity = ({ key, allowed, unit, help }: Setting): string => [key, allowed, unit, help].join();
