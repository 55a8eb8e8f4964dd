import type { LevelOptions } from 'surefoot/files';
import { areas, type BuiltIn, builtInNamed, courses } from '../catalogue';
import { baseName, extensionOf } from '../files/library';
import type { Game } from '../game';
import type { Places } from '../places';
import type { AuditReport } from '../play/audit';
import { isPreset } from '../tuning/roster';
import { byId, element, on, spaced } from './dom';
import { showFindings } from './findings';
import { announce, attempt, type News } from './messages';

function group(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement {
  const made = Object.assign(document.createElement('optgroup'), { label, hidden: options.length === 0 });
  made.append(...options);
  return made;
}

/** The choice of place and of character. */
export class Toolbar {
  private readonly placeList = element('place', HTMLSelectElement);
  private readonly characterList = element('preset', HTMLSelectElement);
  private readonly mapList = element('map', HTMLSelectElement);
  private readonly scale = element('scale', HTMLInputElement);
  private readonly up = element('up', HTMLSelectElement);
  private report: AuditReport | undefined;

  constructor(
    private readonly places: Places,
    private readonly game: Game,
  ) {
    const { workshop } = places;
    workshop.onChange(() => this.show());
    on('menu', 'click', () => this.unfold(byId('menu').ariaExpanded !== 'true'));
    this.handle(this.placeList, 'change', () => {
      const path = this.placeList.value;
      return places.open(places.given.get(path) ?? { path });
    });
    this.handle(this.characterList, 'change', () => {
      workshop.choose(workshop.roster.get(this.characterList.value));
      return [];
    });
    this.handle(byId('course'), 'click', () =>
      places.open({ path: this.course()?.path ?? '' }, workshop.current),
    );
    this.handle(byId('watch'), 'click', () => {
      const { current } = workshop;
      const news = places.open({ ...places.current, watch: true }, current.isOwnWork ? current : undefined);
      game.paused = false;
      return news;
    });
    for (const field of [this.mapList, this.scale, this.up]) {
      this.handle(field, 'change', () =>
        places.open({ path: places.current.path, options: this.chosenOptions() }, workshop.current),
      );
    }
  }

  private handle(target: HTMLElement, type: 'click' | 'change', work: () => News): void {
    on(target, type, () => this.perform(work));
  }

  /** If the work fails, the lists go back to what is in play. */
  private perform(work: () => News): void {
    this.unfold(false);
    void attempt(() => announce(work())).then(() => this.show());
  }

  /** On a narrow page, most of the toolbar is behind a button. */
  private unfold(isOpen: boolean): void {
    byId('menu').ariaExpanded = String(isOpen);
  }

  /** The course of the preset that the character is, or was made from. */
  private course(): BuiltIn | undefined {
    const { base } = this.places.workshop.current.stored;
    return typeof base === 'string' ? builtInNamed(base) : undefined;
  }

  private chosenOptions(): LevelOptions {
    return {
      map: this.mapList.value || undefined,
      scale: this.scale.value ? Number(this.scale.value) : undefined,
      up: (['y', 'z'] as const).find((axis) => axis === this.up.value),
    };
  }

  private show(): void {
    const { current, given, workshop } = this.places;
    const { path, options = {}, maps, report } = current;
    const option = (place: BuiltIn): HTMLOptionElement => new Option(place.title, place.path);
    this.placeList.replaceChildren(
      ...areas.map(option),
      group('The presets’ courses', courses.map(option)),
      group(
        'Your files',
        [...given.keys()].map((file) => new Option(baseName(file), file)),
      ),
    );
    this.placeList.value = path;
    const { roster } = workshop;
    const title = (name: string): string =>
      (isPreset(name) ? spaced(name) : name) + (roster.isTuned(name) ? ' (tuned)' : '');
    this.characterList.replaceChildren(...roster.names().map((name) => new Option(title(name), name)));
    this.characterList.value = workshop.current.name;

    this.mapList.replaceChildren(...maps.map((name) => new Option(name)));
    this.mapList.value = options.map ?? '';
    this.scale.value = String(options.scale ?? '');
    this.up.value = options.up ?? '';
    byId('map-choice').hidden = maps.length < 2;
    byId('units').hidden = extensionOf(path) === 'toml';
    byId('course').hidden = [undefined, path].includes(this.course()?.path);
    byId('watch').hidden = !current.hasScript;
    byId('caption').replaceChildren(...this.game.scene.exhibits.flatMap(({ caption }) => caption ?? []));
    if (report === this.report) return;
    this.report = report;
    showFindings(report, {
      visit: (finding) => void attempt(() => this.places.visit(finding)),
      replay: (finding) => this.perform(() => this.places.replay(finding)),
    });
  }
}
