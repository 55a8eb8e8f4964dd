import GUI from 'lil-gui';
import { clipRoles } from 'surefoot/full';
import type { Avatar } from '../figure/avatar';
import type { Shown } from '../view/debug-view';
import { byId, element, spaced } from './dom';
import { tell } from './messages';

function headless(id: string, onChange: () => void): GUI {
  byId(id).replaceChildren();
  const gui = new GUI({ container: byId(id) }).onChange(() => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    onChange();
  });
  gui.$title.hidden = true;
  return gui;
}

export function showSwitches(shown: Shown, onChange: () => void): void {
  const names: Record<keyof Shown, string> = {
    hull: 'hull',
    normal: 'ground normal',
    probes: 'probes',
    marker: 'hit marker',
    path: 'path while playing',
    labels: 'labels',
  };
  const gui = headless('shown', onChange);
  for (const key of Object.keys(names) as (keyof Shown)[]) gui.add(shown, key).name(names[key]);
}

/** A choice of clip for each role. A role with none is posed by IK. */
export function showClips(avatar: Avatar | undefined, onChange: () => void, onRemove: () => void): void {
  const section = element('model', HTMLDetailsElement);
  section.hidden = !avatar;
  section.open = true;
  if (!avatar) return;
  const gui = headless('clips', onChange);
  gui.add({ onRemove }, 'onRemove').name('Back to the built-in figure');
  const { model } = avatar;
  const none = '(none)';
  const names = [none, ...avatar.animations.map(({ name }) => name)];
  for (const role of clipRoles()) {
    const choice = {
      get name(): string {
        return model.clips[role]?.name ?? none;
      },
      set name(name: string) {
        const known = model.warnings;
        model.setClips({ [role]: name === none ? null : name });
        avatar.forget();
        for (const warning of model.warnings) if (!known.includes(warning)) tell(warning, true);
      },
    };
    gui.add(choice, 'name', names).name(spaced(role));
  }
}
