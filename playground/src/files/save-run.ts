import type { Session } from '../play/session';
import { download } from '../ui/dom';
import { announce } from '../ui/messages';

/** Saves the run to its end, or up to a tick, and says what was saved. */
export function saveRun(session: Session, name: string, upTo = session.lastTick): void {
  const { text, hash } = session.written(upTo);
  const file = `${name}-run.toml`;
  download(file, text);
  const seconds = (tick: number): string => `${(tick / session.hz).toFixed(2)} s`;
  const needed = [...text.matchAll(/^(?:level|file) = ["'](.*)["']$/gm)].map(([, path]) => path);
  const cursor = session.frame.tick;
  const shorter = {
    label: `Save only the first ${seconds(cursor)}`,
    action: () => saveRun(session, name, cursor),
  };
  announce([
    `Saved ${upTo === session.lastTick ? 'the whole run, of' : 'the first'} ${seconds(upTo)}.`,
    `surefoot run ${file} ends with the hash ${hash}.`,
    needed.length > 0 ? `It needs ${[...new Set(needed)].join(' and ')} beside it.` : '',
    ...(cursor < upTo ? [shorter] : []),
  ]);
}
