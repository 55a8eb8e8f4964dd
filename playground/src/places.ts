import { type LevelOptions, listMaps, Scenario } from 'surefoot/files';
import { builtInAt } from './catalogue';
import { baseName, extensionOf, Library } from './files/library';
import type { Game } from './game';
import type { AuditReport, Finding } from './play/audit';
import { Session } from './play/session';
import { viewpointOf } from './play/viewpoint';
import { recall, remember } from './storage';
import { isPreset } from './tuning/roster';
import type { Tuning } from './tuning/tuning';
import { Workshop } from './tuning/workshop';
import { spaced } from './ui/dom';
import type { News } from './ui/messages';
import { AuditView } from './view/audit-view';
import { CrowdView } from './view/crowd-view';
import { FootingsView } from './view/footings-view';
import type { Exhibit } from './view/scene';

/** Something to open: a level or a scenario. */
export interface Place {
  readonly path: string;
  /** Left out, they are the ones that a level of this name last had. */
  readonly options?: LevelOptions | undefined;
  readonly report?: AuditReport | undefined;
  /** Play its script, if it has one. */
  readonly watch?: boolean;
}

/** The place in play. */
export interface OpenPlace extends Place {
  readonly maps: readonly string[];
  readonly hasScript: boolean;
}

const isQuake = (path: string): boolean => ['bsp', 'pk3'].includes(extensionOf(path));

function exhibitsOf({ path, report }: Place, { level }: Scenario): Exhibit[] {
  const name = builtInAt(path)?.name;
  if (report) return [new AuditView(report)];
  if (name === 'footings') return [new FootingsView(level.createWorld())];
  return name === 'movers' ? [new CrowdView(level)] : [];
}

/** Opens places, and decides which character plays in each. */
export class Places {
  readonly library = new Library();
  readonly workshop: Workshop;
  current: OpenPlace = { path: '', maps: [], hasScript: false };
  /** The user's own places, by path, as they were last opened. */
  readonly given = new Map<string, Place>();

  constructor(private readonly game: Game) {
    this.workshop = new Workshop((tuning, isNew, key) => game.change(tuning.recipe, isNew, key));
  }

  /** A name for the files that are saved from here. */
  get name(): string {
    return this.current.options?.map ?? baseName(this.current.path).replace(/\.[^.]*$/, '');
  }

  /** Adds a file to the list of places, and does not open it. */
  list(path: string): string {
    this.given.set(path, { path });
    this.workshop.adopt(this.workshop.current);
    return `${path} is in the list of places.`;
  }

  /** Nothing changes until all of it has loaded. `character` plays, whatever the place would choose. */
  open(asked: Place, character?: Tuning): News {
    const { path } = asked;
    const builtIn = builtInAt(path);
    const maps = extensionOf(path) === 'pk3' ? listMaps(path, this.library.read) : [];
    const options = this.optionsOf(asked, maps);
    const loaded = Scenario.load(path, this.library.read, options);
    const { tuning, news } = character ? { tuning: character, news: [] } : this.cast(asked, loaded);
    const cast = loaded.with({ ...tuning.recipe, hz: asked.report?.hz });
    const origin = cast.with({ scripted: false });
    const session = new Session(asked.watch && cast.scripted ? cast : origin, builtIn?.seaLevel);

    this.game.scene.setLevel(loaded.level, session.runner.world, builtIn, exhibitsOf(asked, loaded));
    this.game.begin(session, origin);
    this.current = { ...asked, options, maps, hasScript: loaded.scripted };
    if (!builtIn) this.given.set(path, { path, report: asked.report, options: asked.report && options });
    if (extensionOf(path) !== 'toml') remember(`level.${path.toLowerCase()}`, options);
    this.workshop.adopt(tuning);
    const isRescaled = !asked.options && options.scale !== undefined;
    const scale = isRescaled ? `Its scale is ${String(options.scale)}, as you last set it.` : '';
    return [loaded.description, scale, ...loaded.level.hints, ...news];
  }

  private optionsOf({ path, options }: Place, maps: readonly string[]): LevelOptions {
    if (options) return { ...options, map: options.map ?? maps[0] };
    // A damaged value is left out, or the level could never be opened to put it right.
    const last = (recall(`level.${path.toLowerCase()}`) ?? {}) as Record<string, unknown>;
    return {
      map: maps.find((map) => map === last.map) ?? maps[0],
      scale: typeof last.scale === 'number' && last.scale > 0 ? last.scale : undefined,
      up: (['y', 'z'] as const).find((axis) => axis === last.up),
    };
  }

  /**
   * The user's own character goes with them. But a report or a dropped script is a record of one character, and
   * opens with that one. Either way, the other is offered.
   */
  private cast(place: Place, loaded: Scenario): { tuning: Tuning; news: News } {
    const { current, roster } = this.workshop;
    const { path, report } = place;
    const isRecord = report !== undefined || (loaded.scripted && !builtInAt(path));
    const described = report
      ? loaded.with({ character: baseName(report.character ?? 'default'), set: report.set })
      : loaded;
    const own =
      report || extensionOf(path) === 'toml'
        ? roster.describedBy(
            report ? 'the audit' : baseName(path),
            described.character,
            described.settings,
            isRecord,
          )
        : isQuake(path)
          ? roster.get('arena_shooter')
          : current;
    if (!current.isOwnWork || own.name === current.name) return { tuning: own, news: [] };
    const [tuning, other] = isRecord ? [own, current] : [current, own];
    const title = ({ name }: Tuning): string => (isPreset(name) ? spaced(name) : name);
    const line = isRecord
      ? `It has its own character, and your ${title(current)} is kept.`
      : `Your ${title(current)} came with you.`;
    const action = (): unknown => this.open(place, roster.get(other.name));
    roster.put(own);
    return { tuning, news: [line, { label: `Switch to ${title(other)}`, action }] };
  }

  /** Stands the character where it can see a finding, and facing it. */
  visit(finding: Finding): void {
    const { report } = this.current;
    if (!report) return;
    this.game.restart(viewpointOf(finding, report, this.game.session.runner.world));
    this.game.paused = true;
  }

  /** Plays a finding's scenario, with the character in play, so that a tuning can be tried against it. */
  replay({ kind, scenario = '' }: Finding): News {
    const path = `${kind}.toml`;
    // The report's paths lead from its own folder, and a saved run is kept beside the files themselves.
    const text = scenario.replace(/^((?:level|character) = ["']).*\//gm, '$1');
    this.library.add({ name: path, bytes: new TextEncoder().encode(text) });
    const news = this.open({ path, watch: true, report: this.current.report }, this.workshop.current);
    this.game.paused = false;
    return news;
  }
}
