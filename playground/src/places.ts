import { presets } from 'surefoot';
import { type LevelOptions, listMaps, Scenario } from 'surefoot/files';
import type { Game } from './game';
import type { AuditReport, Finding } from './play/audit';
import { areas, baseName, extensionOf, Library, placePath } from './play/library';
import { Session } from './play/session';
import { byId, element, on, spaced } from './ui/dom';
import { showFindings } from './ui/findings';
import { attempt, tell } from './ui/messages';
import { AuditView } from './view/audit-view';
import { CrowdView } from './view/crowd-view';
import { FootingsView } from './view/footings-view';
import { plainTheme, themes } from './view/palette';
import type { Exhibit } from './view/scene';

/** Something to open: a level or a scenario. */
export interface Place {
  readonly path: string;
  readonly options?: LevelOptions;
  /** In place of the one that it names. */
  readonly character?: string | undefined;
  /** Play its script, if it has one. */
  readonly watch?: boolean;
  readonly report?: AuditReport | undefined;
}

const respawn = { 'motor.respawn': true };
const isQuake = (path: string): boolean => ['bsp', 'pk3'].includes(extensionOf(path));

function exhibitsOf({ path, report }: Place, { runner }: Session): Exhibit[] {
  if (report) return [new AuditView(report)];
  if (path === placePath('footings')) return [new FootingsView(runner.scenario.level.createWorld())];
  return path === placePath('movers') ? [new CrowdView(runner.scenario.level)] : [];
}

/** Shows `value` as chosen, and adds it to the list if it is not there. */
function choose(select: HTMLSelectElement, value: string): void {
  if (![...select.options].some((option) => option.value === value))
    select.add(new Option(baseName(value), value));
  select.value = value;
}

/** The toolbar: which place is open, and with which character. */
export class Places {
  readonly library = new Library();
  private place: Place = { path: '' };
  private readonly placeList = element('place', HTMLSelectElement);
  private readonly presetList = element('preset', HTMLSelectElement);
  private readonly mapList = element('map', HTMLSelectElement);
  private readonly scale = element('scale', HTMLInputElement);
  private readonly up = element('up', HTMLSelectElement);

  constructor(private readonly game: Game) {
    const courses = Object.assign(document.createElement('optgroup'), { label: 'The presets’ courses' });
    for (const [name, title] of Object.entries(areas)) this.placeList.add(new Option(title, placePath(name)));
    for (const name of presets()) {
      this.presetList.add(new Option(spaced(name), name));
      if (placePath(name)) courses.append(new Option(spaced(name), placePath(name)));
    }
    this.placeList.add(courses);

    const handle = (target: HTMLElement | string, type: 'click' | 'change', work: () => void): void => {
      on(
        target,
        type,
        () =>
          void attempt(work).then(() => {
            this.showChoices();
          }),
      );
    };
    const course = (): string => placePath(this.presetList.value) ?? placePath('course') ?? '';
    handle(this.placeList, 'change', () => {
      this.open({ path: this.placeList.value });
    });
    handle(this.presetList, 'change', () => {
      this.setCharacter(this.presetList.value);
    });
    handle('course', 'click', () => {
      this.open({ path: course(), character: this.presetList.value });
    });
    handle('watch', 'click', () => {
      this.open({ ...this.place, character: undefined, watch: true });
      game.paused = false;
    });
    for (const field of [this.mapList, this.scale, this.up]) {
      handle(field, 'change', () => {
        this.open({ path: this.place.path, character: this.place.character, options: this.chosenOptions() });
      });
    }
  }

  /** A name for the files that are saved from here. */
  get name(): string {
    return this.place.options?.map ?? baseName(this.place.path).replace(/\.[^.]*$/, '');
  }

  private chosenOptions(): LevelOptions {
    const up = (['y', 'z'] as const).find((axis) => axis === this.up.value);
    return {
      map: this.mapList.value || undefined,
      scale: this.scale.value ? Number(this.scale.value) : undefined,
      up,
    };
  }

  /** Nothing changes until all of it has loaded. */
  open(asked: Place): void {
    const { path } = asked;
    const maps = extensionOf(path) === 'pk3' ? listMaps(path, this.library.read) : [];
    const options = { ...asked.options, map: asked.options?.map ?? maps[0] };
    const loaded = Scenario.load(path, this.library.read, options);
    const forLevel = isQuake(path) ? 'arena_shooter' : this.place.character;
    const character =
      asked.character ?? (extensionOf(path) === 'toml' ? undefined : forLevel) ?? loaded.character;
    const cast = character === loaded.character ? loaded : loaded.with({ character });
    const origin = cast.with({ set: respawn, scripted: false });
    // A script runs exactly as it does on the command line.
    const session = new Session(asked.watch && cast.scripted ? cast : origin);

    const place = { ...asked, options, character };
    const theme = path === placePath(loaded.character) ? themes[loaded.character] : undefined;
    this.game.scene.setLevel(
      loaded.level,
      session.runner.world,
      theme ?? plainTheme,
      exhibitsOf(place, session),
    );
    this.game.begin(session, origin);
    this.place = place;
    this.mapList.replaceChildren(...maps.map((name) => new Option(name)));
    byId('watch').hidden = !loaded.scripted;
    showFindings(place.report, {
      visit: (finding) =>
        void attempt(() => {
          this.visit(finding);
        }),
      replay: (finding) =>
        void attempt(() => {
          this.replay(finding);
        }),
    });
    tell([loaded.description, ...loaded.level.hints].filter(Boolean).join('\n'));
    this.showChoices();
  }

  /** A preset, or the path of a settings file. */
  setCharacter(character: string): void {
    this.game.change({ character, set: respawn });
    this.place = { ...this.place, character };
    this.showChoices();
  }

  private visit({ position: [x = 0, y = 0, z = 0] }: Finding): void {
    this.game.restart({ spawn: { x, y, z } });
    this.game.paused = true;
  }

  private replay({ kind, scenario = '' }: Finding): void {
    const path = `${kind}.toml`;
    this.library.add([{ name: path, bytes: new TextEncoder().encode(scenario) }]);
    this.open({ path, watch: true, report: this.place.report });
    this.game.paused = false;
  }

  private showChoices(): void {
    const { path, character = 'default', options = {} } = this.place;
    choose(this.placeList, path);
    choose(this.presetList, character);
    this.mapList.value = options.map ?? '';
    this.scale.value = String(options.scale ?? '');
    this.up.value = options.up ?? '';
    byId('map-choice').hidden = this.mapList.length < 2;
    byId('units').hidden = extensionOf(path) === 'toml';
    const course = placePath(character);
    byId('course').hidden = !course || course === path;
  }
}
