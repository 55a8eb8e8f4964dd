import { tell } from './ui/messages';

const prefix = 'surefoot.';

/** What an earlier visit stored under a key. It is undefined if the browser refuses, or the text is damaged. */
export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(prefix + key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** The rest of each stored key that starts with `start`. */
export function recalledKeys(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
    return keys.map((key) => key.slice(prefix.length + start.length)).sort();
  } catch {
    return [];
  }
}

/** Moves the text under a key, whatever it is, to another key. If the browser refuses, it stays where it is. */
export function moveStored(key: string, to: string): void {
  try {
    localStorage.setItem(prefix + to, localStorage.getItem(prefix + key) ?? '');
    localStorage.removeItem(prefix + key);
  } catch {
    return;
  }
}

let hasWarned = false;

/** Stores a value for later visits. `undefined` removes it. */
export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    if (hasWarned || value === undefined) return;
    hasWarned = true;
    tell('This browser does not let the page store anything. Use Export or Share to keep your tuning.', true);
  }
}
