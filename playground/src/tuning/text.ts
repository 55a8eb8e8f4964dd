// A setting's value as it is typed.
import type { Setting, Value } from 'surefoot';

export function toText({ type }: Setting, value: Value): string {
  if (Array.isArray(value) && (type === 'names' || type === 'vector')) return value.join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Text that is no value stays text, and the library then says what the setting takes. */
export function fromText({ type }: Setting, typed: string): Value {
  const text = typed.trim().replaceAll('−', '-');
  if (type === 'text') return text;
  if (type === 'names') return text.split(/[\s,]+/).filter(Boolean);
  if (type === 'vector' && !text.includes('[')) {
    const numbers = text.split(/[\s,]+/).map(Number);
    return text && numbers.every(Number.isFinite) ? numbers : text;
  }
  // A decimal comma is as good as a point.
  const number = Number(text.replace(',', '.'));
  if (text && Number.isFinite(number)) return number;
  try {
    return text.startsWith('[') ? (JSON.parse(text) as Value) : text;
  } catch {
    return text;
  }
}
