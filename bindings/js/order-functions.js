// node order-functions.js FILE.wat: puts similar functions next to each other. gzip looks back only 32 kB, so
// this makes the download about 3% smaller. The text is what Binaryen's wasm-dis writes.
import { readFileSync, writeFileSync } from 'node:fs';
import { argv } from 'node:process';

/** A function is compared with the functions before it, up to about this many instructions. */
const windowSize = 16000;

/** The pairs of consecutive lines in a function. */
function phrasesOf(text) {
  const lines = text.split('\n').flatMap((line) => (line.trim() === ')' ? [] : [line.trim()]));
  return { size: lines.length, phrases: new Set(lines.slice(1).map((_, i) => lines.slice(i, i + 2).join())) };
}

/** Picks each next function for the phrases that it shares with the window. A rare phrase counts for more. */
function ordered(texts) {
  const left = new Set(texts.map((text) => ({ text, score: 0, ...phrasesOf(text) })));
  const index = new Map();
  for (const one of left) {
    for (const phrase of one.phrases) {
      if (!index.has(phrase)) index.set(phrase, { users: [], inWindow: 0 });
      index.get(phrase).users.push(one);
    }
  }
  let filled = 0;
  const count = (one, change) => {
    filled += change * one.size;
    for (const phrase of one.phrases) {
      const entry = index.get(phrase);
      const wasAbsent = entry.inWindow === 0;
      entry.inWindow += change;
      if (wasAbsent || entry.inWindow === 0) {
        for (const user of entry.users) user.score += change / Math.sqrt(entry.users.length);
      }
    }
  };
  const share = (one) => one.score / (one.phrases.size + 1);
  const order = [];
  for (let oldest = 0; left.size > 0;) {
    const next = [...left].reduce((best, one) => (share(one) > share(best) ? one : best));
    left.delete(next);
    order.push(next);
    count(next, 1);
    while (filled > windowSize && oldest < order.length - 1) count(order[oldest++], -1);
  }
  return order.map(({ text }) => text);
}

const functions = /^ \(func .*?^ \)\n/gms;
const module = readFileSync(argv[2], 'utf8');
const texts = ordered(module.match(functions));
writeFileSync(
  argv[2],
  module.replace(functions, () => texts.shift()),
);
