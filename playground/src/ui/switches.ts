import { clipRoles } from 'surefoot/full';
import type { Avatar } from '../figure/avatar';
import type { Shown } from '../view/debug-view';
import { button, byId, element, input, on, select, spaced, styled } from './dom';
import { tell } from './messages';

const labelled = (name: string, widget: HTMLElement): HTMLElement =>
  styled('label', 'setting', styled('span', 'name', name), widget);

export function showSwitches(shown: Shown, onChange: () => void): void {
  const names: Record<keyof Shown, string> = {
    hull: 'hull',
    normal: 'ground normal',
    probes: 'probes',
    marker: 'hit marker',
    path: 'path while playing',
    labels: 'labels',
  };
  const rows = (Object.keys(names) as (keyof Shown)[]).map((key) => {
    const box = input({ type: 'checkbox', checked: shown[key], className: 'value' });
    on(box, 'change', () => {
      shown[key] = box.checked;
      onChange();
    });
    return labelled(names[key], box);
  });
  byId('shown').replaceChildren(...rows);
}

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
