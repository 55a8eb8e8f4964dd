import { init } from 'surefoot/files';
import wasm from 'surefoot/files.wasm?url';
import { addressOf, asked, openFromAddress } from './address';
import type { GivenFile } from './files/library';
import { Opener } from './files/open-files';
import { saveRun } from './files/save-run';
import { Game } from './game';
import { Places } from './places';
import { byId, element, on } from './ui/dom';
import { takeFiles } from './ui/drop';
import { attempt, causeOf, tell } from './ui/messages';
import { showSettingsCard } from './ui/settings-card';
import { navigationNames, shownNames, showSwitches } from './ui/switches';
import { Toolbar } from './ui/toolbar';

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    playground?: Game;
  }
}

function wire(game: Game, places: Places, opener: Opener): void {
  for (const command of ['pause', 'back', 'forward', 'hide'] as const)
    on(command, 'click', () => game.command(command));
  const scrub = element('scrub', HTMLInputElement);
  scrub.addEventListener('input', () => game.seek(scrub.valueAsNumber));
  byId('values').addEventListener('toggle', () => game.touch());
  for (const widget of [scrub, ...document.querySelectorAll('summary')])
    widget.addEventListener('pointerup', () => widget.blur());
  showSwitches('shown', game.scene.shown, shownNames, () => game.touch());
  showSwitches('wanted', game.guide.wanted, navigationNames, () => game.guide.refresh());
  new Toolbar(places, game);
  showSettingsCard(places.workshop, () => ({ hz: game.session.hz, address: addressOf(places.current.path) }));

  on('save', 'click', () => void attempt(() => saveRun(game.session, places.name)));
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
  await openFromAddress(places, opener);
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
