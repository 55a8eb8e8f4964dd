import GUI from 'lil-gui';
import { acts } from '../figure/motion';
import type { Rigged } from '../figure/rigged';
import type { Shown } from '../view/debug-view';
import { byId, element, spaced } from './dom';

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

/** A choice of clip for each thing that the character does. */
export function showClips(model: Rigged | undefined, onChange: () => void, onRemove: () => void): void {
  const section = element('model', HTMLDetailsElement);
  section.hidden = !model;
  section.open = true;
  if (!model) return;
  const gui = headless('clips', onChange);
  gui.add({ onRemove }, 'onRemove').name('Back to the built-in figure');
  for (const act of acts) gui.add(model.clips, act, model.clipNames).name(spaced(act));
}
