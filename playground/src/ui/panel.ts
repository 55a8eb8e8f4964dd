import GUI, { type Controller } from 'lil-gui';
import type { Setting, Settings, Value } from 'surefoot';
import { byId, element, spaced } from './dom';

/** In defaults. A range any wider is typed or dragged: on a slider its useful part would be a few pixels. */
const widestSlider = 12;

const asText = (value: Value): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A word stays a word, and the library says so if it is the wrong one. */
function fromText(row: Setting, text: string): Value {
  if (row.type === 'text') return text;
  if (row.type === 'names') return text.split(/[\s,]+/).filter(Boolean);
  try {
    return JSON.parse(row.type === 'vector' && !text.includes('[') ? `[${text}]` : text) as Value;
  } catch {
    return text.trim();
  }
}

const typed = (row: Setting): boolean => !['flag', 'number', 'integer', 'choice'].includes(row.type);

function displayed(row: Setting): Value {
  if (Array.isArray(row.value) && (row.type === 'names' || row.type === 'vector'))
    return row.value.join(', ');
  return typed(row) ? asText(row.value) : row.value;
}

/** A control for each row of the settings table. */
export class Panel {
  private gui: GUI | undefined;
  private readonly model: Record<string, Value> = {};
  private readonly controls = new Map<string, Controller>();
  private rows: Setting[] = [];
  private readonly filter = element('filter', HTMLInputElement);

  constructor(private readonly onChange: (key: string, value: Value) => void) {
    this.filter.addEventListener('input', () => {
      this.applyFilter();
    });
  }

  /** Keys in `changed` stand out. */
  show(settings: Settings, changed: readonly string[]): void {
    this.rows = settings.table();
    for (const row of this.rows) this.model[row.key] = displayed(row);
    // Some settings bring others with them, as a movement model does.
    if (this.rows.map((row) => row.key).join() !== [...this.controls.keys()].join()) this.build();
    for (const [key, control] of this.controls) {
      control.updateDisplay().domElement.classList.toggle('changed', changed.includes(key));
    }
  }

  private build(): void {
    const wasOpen = new Set(
      this.gui
        ?.foldersRecursive()
        .filter((f) => !f._closed)
        .map((f) => f.domElement.dataset.key),
    );
    this.gui?.destroy();
    this.controls.clear();
    const root = (this.gui = new GUI({ container: byId('panel') }));
    root.$title.hidden = true;
    const folders = new Map<string, GUI>([['', root]]);
    const folderOf = (key: string): GUI => {
      const path = key.slice(0, Math.max(key.lastIndexOf('.'), 0));
      let folder = folders.get(path);
      if (!folder) {
        folder = folderOf(path).addFolder(spaced(path.replace(/.*\./, '')));
        folder.open(wasOpen.has(path)).domElement.dataset.key = path;
        folders.set(path, folder);
      }
      return folder;
    };
    for (const row of this.rows) this.controls.set(row.key, this.control(folderOf(row.key), row));
    if (this.filter.value) this.applyFilter();
  }

  private control(folder: GUI, row: Setting): Controller {
    const control = folder.add(this.model, row.key, row.type === 'choice' ? [...row.choices] : undefined);
    if (row.type === 'integer') control.step(1);
    if (row.type === 'number' || row.type === 'integer') {
      control.min(row.min);
      const usual = Math.max(Math.abs(Number(row.defaultValue)), 1);
      if (row.max - row.min <= widestSlider * usual) control.max(row.max);
    }
    const change = (value: Value): void => {
      this.onChange(row.key, typed(row) ? fromText(row, asText(value)) : value);
    };
    if (typed(row)) control.onFinishChange(change);
    else
      control
        .onChange(change)
        .onFinishChange(() => control.domElement.querySelector<HTMLElement>(':focus')?.blur());
    control.name(spaced(row.key.replace(/.*\./, '')) + (row.unit ? ` (${row.unit})` : ''));
    control.domElement.dataset.key = row.key;
    for (const type of ['pointerenter', 'focusin']) {
      control.domElement.addEventListener(type, () => {
        const title = Object.assign(document.createElement('b'), { textContent: row.key });
        byId('help').replaceChildren(title, ` ${row.help} It takes ${row.allowed}.`);
      });
    }
    return control;
  }

  private applyFilter(): void {
    const words = spaced(this.filter.value).toLowerCase().split(/\s+/).filter(Boolean);
    for (const [key, control] of this.controls) control.show(words.every((word) => key.includes(word)));
    for (const folder of this.gui?.foldersRecursive() ?? []) {
      folder.show(folder.controllersRecursive().some((control) => !control._hidden)).open(words.length > 0);
    }
  }
}
