import type { Session } from '../play/session';
import { byId, element, setText } from './dom';

function modeOf(session: Session, paused: boolean): string {
  if (paused) {
    return session.ghost.length > 0
      ? 'The same inputs again. Purple is the old path.'
      : 'Change a setting to run the same inputs again.';
  }
  if (session.behind) return 'Replaying. Move to take over.';
  return session.runner.scripted
    ? 'Playing the script. Move to take over.'
    : 'Drag back through the last 30 s.';
}

export function showTimeline(session: Session, paused: boolean): void {
  const scrub = element('scrub', HTMLInputElement);
  scrub.min = String(session.frames[0]?.tick ?? 0);
  scrub.max = String(session.frames.at(-1)?.tick ?? 0);
  scrub.value = String(session.frame.tick);
  setText(byId('pause'), paused ? 'Play' : 'Pause');
  setText(byId('clock'), `${(session.frame.tick / session.hz).toFixed(2)} s`);
  setText(byId('mode'), modeOf(session, paused));
}
