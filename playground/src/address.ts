// What the page's address asks for.
import type { LevelOptions } from 'surefoot/files';
import { areas, builtInAt, builtInNamed, courses } from './catalogue';
import { baseName, type GivenFile } from './files/library';
import type { Opener } from './files/open-files';
import type { Places } from './places';
import { tuningIn } from './tuning/link';
import type { Tuning } from './tuning/tuning';
import { announce, attempt, causeOf, tell } from './ui/messages';

export const asked = new URLSearchParams(location.search);

async function fetchFile(path: string): Promise<GivenFile> {
  const url = new URL(path, location.href);
  if (url.origin !== location.origin)
    throw new Error(`${path}: only files of this site can be opened by address`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${path}: the server answered ${String(response.status)}`);
  return {
    name: baseName(decodeURIComponent(url.pathname)),
    bytes: new Uint8Array(await response.arrayBuffer()),
  };
}

function levelOptions(): LevelOptions | undefined {
  if (!['map', 'scale', 'up'].some((name) => asked.has(name))) return undefined;
  return {
    map: asked.get('map') ?? undefined,
    scale: asked.has('scale') ? Number(asked.get('scale')) : undefined,
    up: (['y', 'z'] as const).find((axis) => axis === asked.get('up')),
  };
}

/** The address that opens a place again, without any tuning. */
export function addressOf(path: string): string {
  const name = builtInAt(path)?.name;
  return location.origin + location.pathname + (name ? `?place=${name}` : location.search);
}

async function openLink({ workshop }: Places): Promise<void> {
  const shared = await tuningIn(location.hash);
  if (!shared) return;
  workshop.choose(workshop.roster.newcomer(shared));
  // Otherwise a reload would open the link again, in place of what has been tuned since.
  history.replaceState(null, '', location.pathname + location.search);
  announce([`The link's character is ${workshop.current.name}. Your own are in the Character list.`]);
}

/**
 * Opens the last visit's character, and then all that the address names. A part that fails leaves the rest, and
 * every fault is told in one message.
 */
export async function openFromAddress(places: Places, opener: Opener): Promise<void> {
  const { workshop } = places;
  const name = asked.get('place') ?? 'course';
  const place = builtInNamed(name);
  const faults = workshop.roster.setAsideUnreadable();
  const noteFault = (error: unknown): void => void faults.push(causeOf(error));
  const names = [...areas, ...courses].map((known) => known.name);
  if (!place) faults.push(`There is no place named ${name}. The places are ${names.join(', ')}.`);
  workshop.resume();
  const character = asked.get('character');
  let chosen: Tuning | undefined;
  try {
    if (character) chosen = workshop.roster.get(character);
  } catch (error) {
    noteFault(error);
  }
  announce(places.open({ path: (place ?? areas[0])?.path ?? '', watch: asked.has('watch') }, chosen));
  try {
    const files = await Promise.all(asked.getAll('open').map(fetchFile));
    faults.push(...(await opener.open(files, levelOptions())));
    if (chosen && files.length > 0) workshop.choose(chosen);
  } catch (error) {
    noteFault(error);
  }
  await openLink(places).catch(noteFault);
  if (faults.length > 0) tell(faults.join('\n'), true);
  addEventListener('hashchange', () => void attempt(() => openLink(places)));
}
