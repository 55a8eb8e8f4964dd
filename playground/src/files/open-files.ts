import { Level, type LevelOptions, loadSettings, settingsHints } from 'surefoot/files';
import type { Avatar } from '../figure/avatar';
import { loadRigged } from '../figure/rigged';
import type { Game } from '../game';
import type { Places } from '../places';
import { parseReport } from '../play/audit';
import { untuned } from '../tuning/tuning';
import { valuesOf } from '../tuning/values';
import { announce, causeOf, type News, tell } from '../ui/messages';
import { showClips } from '../ui/switches';
import { holdsRig, type Kind, kindOf, refersTo } from './kinds';
import { baseName, type GivenFile, textOf } from './library';

/** A place opens first, so that a character or a model that came with it is then put into it. */
const order: readonly Kind[] = ['report', 'place', 'other', 'settings', 'model'];

interface Lead {
  readonly file: GivenFile;
  readonly kind: Kind;
}

/** Opens whatever it is given, by what it is. */
export class Opener {
  /** Files that could not open, each with the name of the file that it lacked. */
  private waiting: { file: GivenFile; needs: string }[] = [];

  constructor(
    private readonly game: Game,
    private readonly places: Places,
  ) {}

  /**
   * Opens every file that is not a part of another. A bad one does not keep the rest from opening. It returns the
   * faults that it has told.
   */
  async open(given: readonly GivenFile[], options?: LevelOptions): Promise<string[]> {
    const { library } = this.places;
    const takeBack = new Map(given.map((file) => [file, library.add(file)]));
    const news: News[number][] = [];
    const faults: string[] = [];
    let hasPlace = false;
    for (const { file, kind } of this.leadsOf(given)) {
      library.missing = undefined;
      try {
        if (hasPlace && kind === 'place') news.push(this.places.list(file.name));
        else news.push(...(await this.openLead({ file, kind }, options)));
        hasPlace ||= kind === 'place' || kind === 'report';
      } catch (error) {
        faults.push(this.fault(file, error, takeBack));
      }
    }
    if (faults.length > 0) tell(faults.join('\n'), true);
    else if (given.length > 0) announce(news);
    return faults;
  }

  private leadsOf(given: readonly GivenFile[]): Lead[] {
    const has = (name: string): boolean =>
      given.some((file) => file.name.toLowerCase() === name.toLowerCase());
    const ready = this.waiting.filter(({ file, needs }) => has(needs) && !has(file.name));
    this.waiting = this.waiting.filter(({ file, needs }) => !has(needs) && !has(file.name));
    const files = [...ready.map(({ file }) => file), ...given];
    const isPart = (file: GivenFile): boolean =>
      ready.some(({ needs }) => needs.toLowerCase() === file.name.toLowerCase()) ||
      files.some((other) => refersTo(other, file));
    const all = files.map((file) => ({ file, kind: kindOf(file, this.places.library) }));
    const leads = all.filter(({ file, kind }) => kind !== 'other' && !isPart(file));
    // With no lead, the level reader says what is wrong with the first file.
    return leads.length > 0
      ? leads.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
      : all.slice(0, 1);
  }

  private fault(file: GivenFile, error: unknown, takeBack: ReadonlyMap<GivenFile, () => void>): string {
    const needs = this.places.library.missing;
    const cause = causeOf(error);
    const named = cause.includes(file.name) ? cause : `${file.name}: ${cause}`;
    if (needs) {
      this.waiting.push({ file, needs });
      return `${named}, and ${file.name} will open.`;
    }
    // A broken file must not take the place of a good one of the same name.
    for (const [other, undo] of takeBack) if (cause.includes(other.name) || other === file) undo();
    return named;
  }

  private async openLead({ file, kind }: Lead, options?: LevelOptions): Promise<News> {
    if (kind === 'model') return this.openModel(file);
    if (kind === 'settings') return this.openSettings(file);
    if (kind === 'report') {
      const report = parseReport(textOf(file));
      const { level, map, scale, up } = report;
      return this.places.open({ path: baseName(level), report, options: { map, scale, up } });
    }
    const news = this.places.open({ path: file.name, options, watch: true });
    const offer = {
      label: 'Use it as the figure instead',
      action: async (): Promise<void> => announce(await this.openModel(file)),
    };
    return holdsRig(file)
      ? [...news, `${file.name} has scenery as well as a rig, so it is the level.`, offer]
      : news;
  }

  private openSettings({ name }: GivenFile): News {
    const { library, workshop } = this.places;
    const values = valuesOf(loadSettings(name, library.read));
    workshop.choose(workshop.roster.newcomer({ ...untuned(name, values), imported: true }));
    return [`The character is now ${workshop.current.name}.`, ...settingsHints(name, library.read)];
  }

  private async openModel({ name, bytes }: GivenFile): Promise<News> {
    const { library } = this.places;
    const avatar = await loadRigged(bytes, library.find).catch((error: unknown) => {
      // The level reader checks the same buffers, and says which one is missing or cut short.
      Level.load(name, library.read).dispose();
      throw new Error(`its model cannot be read: ${causeOf(error)}`, { cause: error });
    });
    this.setModel(avatar);
    const found = `${name} is the figure now. Its clips are found by name: change them under Model's clips.`;
    return [found, ...avatar.model.warnings];
  }

  private setModel(model?: Avatar): void {
    this.game.scene.setAvatar(model);
    showClips(
      model,
      () => this.game.touch(),
      () => this.setModel(),
    );
    this.game.touch();
  }
}
