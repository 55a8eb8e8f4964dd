import { writeSettings } from 'surefoot/files';
import { fragmentOf } from '../tuning/link';
import { isPreset } from '../tuning/roster';
import { hasEdits } from '../tuning/tuning';
import type { Workshop } from '../tuning/workshop';
import { byId, download, element, input, on } from './dom';
import { MeasurementsCard } from './measurements';
import { announce, attempt } from './messages';
import { Panel } from './panel';

/** What the card needs to know of the place in play. */
export interface Surroundings {
  readonly hz: number;
  /** The address of this page, which opens the same place if that is a built-in one. */
  readonly address: string;
}

async function share(workshop: Workshop, address: string): Promise<void> {
  const link = address + (await fragmentOf(workshop.current.stored));
  // There is no clipboard on a page that is served over plain HTTP, and a browser may refuse it.
  const isCopied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(link))
    .then(
      () => true,
      () => false,
    );
  const field = input({ type: 'text', value: link, readOnly: true, ariaLabel: 'The link' });
  field.addEventListener('focus', () => field.select());
  announce([`This link opens your character as it is now.${isCopied ? ' It has been copied.' : ''}`, field]);
}

function takeUndoKeys(workshop: Workshop): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const isTyping =
      event.target instanceof HTMLElement &&
      event.target.matches('[type=text], [type=search], [type=number]');
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    void attempt(() => (key === 'y' || event.shiftKey ? workshop.redo() : workshop.undo()));
  });
}

/** Sets up the Settings card. It is filled, and the character is measured, only while it is open. */
export function showSettingsCard(workshop: Workshop, surroundings: () => Surroundings): void {
  const card = element('settings', HTMLDetailsElement);
  const panel = new Panel(workshop);
  const measurements = new MeasurementsCard((name) => panel.find(name));
  const actions: Record<string, () => unknown> = {
    undo: () => workshop.undo(),
    redo: () => workshop.redo(),
    reset: () => workshop.edit(workshop.current.reset()),
    forget: () => workshop.forget(workshop.roster.get('default')),
    share: () => share(workshop, surroundings().address),
    export: () => download('character.toml', writeSettings(workshop.current.settings)),
  };
  for (const [id, action] of Object.entries(actions)) on(id, 'click', () => void attempt(action));
  takeUndoKeys(workshop);

  const refresh = (): void => {
    const { current, canUndo, canRedo } = workshop;
    card.classList.toggle('tuned', hasEdits(current.stored));
    if (!card.open) return;
    for (const [id, isEnabled] of Object.entries({
      undo: canUndo,
      redo: canRedo,
      reset: hasEdits(current.stored),
    }))
      element(id, HTMLButtonElement).disabled = !isEnabled;
    byId('forget').hidden = isPreset(current.name);
    panel.show();
    measurements.show(current, surroundings().hz);
  };
  workshop.onChange(refresh);
  card.addEventListener('toggle', refresh);
}
