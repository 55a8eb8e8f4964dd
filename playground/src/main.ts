import { init, writeSettings } from 'surefoot/files';
import wasm from 'surefoot/files.wasm?url';
import { Game } from './game';
import { type GivenFile, Opener } from './open-files';
import { Places } from './places';
import { baseName, placePath } from './play/library';
import { download, element, on } from './ui/dom';
import { takeFiles } from './ui/drop';
import { attempt, causeOf, tell } from './ui/messages';
import { showSwitches } from './ui/switches';

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    playground?: Game;
  }
}

const asked = new URLSearchParams(location.search);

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

async function openFromAddress(places: Places, opener: Opener): Promise<void> {
  const [place, character] = [asked.get('place'), asked.get('character')];
  if (place) places.open({ path: placePath(place) ?? place, watch: asked.has('watch') });
  const files = await Promise.all(asked.getAll('open').map(fetchFile));
  const scale = asked.has('scale') ? Number(asked.get('scale')) : undefined;
  const up = (['y', 'z'] as const).find((axis) => axis === asked.get('up'));
  await opener.open(files, { map: asked.get('map') ?? undefined, scale, up }, files[0]);
  if (character) places.setCharacter(character);
}

function wire(game: Game, places: Places, opener: Opener): void {
  for (const command of ['pause', 'back', 'forward'] as const)
    on(command, 'click', () => {
      game.command(command);
    });
  const scrub = element('scrub', HTMLInputElement);
  scrub.addEventListener('input', () => {
    game.seek(scrub.valueAsNumber);
  });
  scrub.addEventListener('pointerup', () => {
    scrub.blur();
  });
  element('values', HTMLDetailsElement).addEventListener('toggle', () => {
    game.touch();
  });
  for (const summary of document.querySelectorAll('summary'))
    summary.addEventListener('pointerup', () => {
      summary.blur();
    });
  showSwitches(game.scene.shown, () => {
    game.touch();
  });

  const save = (): void => {
    const name = `${places.name}-run.toml`;
    download(name, game.session.runner.write());
    const hash = game.session.runner.character.hash();
    tell(`surefoot run ${name} ends with the hash ${hash}. Keep any files that you dropped beside it.`);
  };
  on('save', 'click', () => void attempt(save));
  on(
    'export',
    'click',
    () =>
      void attempt(() => {
        download('character.toml', writeSettings(game.session.scenario.settings));
      }),
  );
  const read = async (file: File): Promise<GivenFile> => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  takeFiles((files) => void attempt(async () => opener.open(await Promise.all(files.map(read)))));
}

async function start(): Promise<void> {
  await init(fetch(wasm));
  const game = new Game(element('view', HTMLCanvasElement), asked.has('plain'));
  const places = new Places(game);
  const opener = new Opener(game, places);
  wire(game, places, opener);
  places.open({ path: placePath('course') ?? '' });
  await attempt(() => openFromAddress(places, opener));
  game.paused = asked.has('paused');
  window.playground = game;

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    game.frame(Math.max(now - last, 0) / 1000);
    last = now;
  });
}

start().catch((error: unknown) => {
  tell(
    `The playground cannot start. It needs WebGL 2, and WebAssembly with SIMD.\n${causeOf(error)}`,
    true,
    Infinity,
  );
});
