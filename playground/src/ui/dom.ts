export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return found;
}

export const byId = (id: string): HTMLElement => element(id, HTMLElement);

/** Strings become text, never markup: names come from files. */
export function make(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Afterwards the widget gives up the focus, or it would take the keys that move the character. */
export function on(target: HTMLElement | string, type: 'click' | 'change', action: () => void): void {
  const widget = typeof target === 'string' ? byId(target) : target;
  widget.addEventListener(type, () => {
    widget.blur();
    action();
  });
}

export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function download(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/toml' }));
  link.download = name;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

export const spaced = (name: string): string => name.replaceAll('_', ' ');

export function styled(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  return Object.assign(make(tag, ...children), { className });
}

export function button(text: string, action: () => void, title = ''): HTMLElement {
  const made = Object.assign(make('button', text), { title });
  on(made, 'click', action);
  return made;
}

export const input = (properties: Partial<Pick<HTMLInputElement, InputProperty>>): HTMLInputElement =>
  Object.assign(document.createElement('input'), properties);
type InputProperty = 'type' | 'checked' | 'className' | 'ariaLabel' | 'spellcheck' | 'value' | 'readOnly';

export function select(
  choices: readonly string[],
  label: (choice: string) => string = spaced,
): HTMLSelectElement {
  const made = document.createElement('select');
  made.append(...choices.map((choice) => new Option(label(choice), choice)));
  return made;
}
