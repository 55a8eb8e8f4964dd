import { byId, on } from './dom';

const box = byId('message');
const longest = 700;
let timer: number | undefined;

function dismiss(): void {
  box.hidden = true;
}
on(box, 'click', dismiss);

/** Shows a message for long enough to read it. An empty one takes the last away. */
export function tell(text: string, bad = false, seconds = (bad ? 12 : 5) + text.length / 30): void {
  box.textContent = text.length > longest ? `${text.slice(0, longest)}…` : text;
  box.hidden = !text;
  box.classList.toggle('bad', bad);
  clearTimeout(timer);
  if (Number.isFinite(seconds)) timer = window.setTimeout(dismiss, 1000 * seconds);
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
