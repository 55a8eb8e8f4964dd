import { button, byId, make, styled } from './dom';

const box = byId('message');
const longest = 900;
let timer: number | undefined;

box.addEventListener(
  'click',
  ({ target }) => {
    if (!(target instanceof HTMLInputElement)) box.hidden = true;
  },
  { capture: true },
);

/** Shows a message for long enough to read it. An empty one takes the last away. */
export function tell(text: string, bad = false, seconds = (bad ? 12 : 5) + text.length / 30): void {
  box.replaceChildren(make('p', text.length > longest ? `${text.slice(0, longest)}…` : text));
  box.hidden = !text;
  box.classList.toggle('bad', bad);
  clearTimeout(timer);
  if (Number.isFinite(seconds)) timer = window.setTimeout(() => (box.hidden = true), 1000 * seconds);
}

/** Something that the user may want to do next. */
export interface Offer {
  readonly label: string;
  readonly action: () => unknown;
}

/** Lines to tell, and what to offer under them. */
export type News = readonly (string | Offer | HTMLElement)[];

export function announce(news: News): void {
  const text = news.filter((item) => typeof item === 'string' && item !== '') as string[];
  const widgets = news
    .filter((item) => typeof item !== 'string')
    .map((item) =>
      item instanceof HTMLElement ? item : button(item.label, () => void attempt(item.action)),
    );
  tell(text.join('\n'), false, widgets.length > 0 ? 20 : undefined);
  if (widgets.length > 0) box.append(styled('div', 'row', ...widgets));
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Does something that a user asked for. If it fails they are told why, and play goes on. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    tell(causeOf(error), true);
  }
}
