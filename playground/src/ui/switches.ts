import { clipRoles } from 'surefoot/full';
import type { Avatar } from '../figure/avatar';
import type { Wanted } from '../navigation/guide';
import type { Shown } from '../view/debug-view';
import { button, byId, element, input, on, select, spaced, styled } from './dom';
import { tell } from './messages';

const labelled = (name: string, widget: HTMLElement): HTMLElement =>
  styled('label', 'setting', styled('span', 'name', name), widget);

/** Fills an element with a checkbox for each of an object's flags. */
export function showSwitches<Key extends string>(
  id: string,
  flags: Record<Key, boolean>,
  names: Record<Key, string>,
  onChange: () => void,
): void {
  const rows = (Object.keys(names) as Key[]).map((key) => {
    const box = input({ type: 'checkbox', checked: flags[key], className: 'value' });
    on(box, 'change', () => {
      flags[key] = box.checked;
      onChange();
    });
    return labelled(names[key], box);
  });
  byId(id).replaceChildren(...rows);
}

export const shownNames: Record<keyof Shown, string> = {
  hull: 'hull',
  normal: 'ground normal',
  probes: 'probes',
  marker: 'hit marker',
  path: 'path while playing',
  labels: 'labels',
};

export const navigationNames: Record<keyof Wanted, string> = {
  clickToGo: 'click or tap to go',
  companions: 'companions',
  graph: 'draw the graph',
};

/** A choice of clip for each role. A role with none is posed by IK. */
export function showClips(avatar: Avatar | undefined, onChange: () => void, onRemove: () => void): void {
  const section = element('model', HTMLDetailsElement);
  section.hidden = !avatar;
  section.open = avatar !== undefined;
  if (!avatar) return;
  const { model } = avatar;
  const rows = clipRoles().map((role) => {
    const list = select(['', ...avatar.animations.map(({ name }) => name)], (name) => name || '(none)');
    list.className = 'value';
    list.value = model.clips[role]?.name ?? '';
    on(list, 'change', () => {
      const known = model.warnings;
      model.setClips({ [role]: list.value || null });
      avatar.forget();
      for (const warning of model.warnings) if (!known.includes(warning)) tell(warning, true);
      onChange();
    });
    return labelled(spaced(role), list);
  });
  byId('clips').replaceChildren(
    styled('div', 'note', button('Back to the built-in figure', onRemove)),
    ...rows,
  );
}
