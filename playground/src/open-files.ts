import { type LevelOptions, loadSettings } from 'surefoot/files';
import type { Avatar } from './figure/avatar';
import { isRigged, loadRigged } from './figure/rigged';
import type { Game } from './game';
import type { Places } from './places';
import { parseReport } from './play/audit';
import { extensionOf } from './play/library';
import { causeOf, tell } from './ui/messages';
import { showClips } from './ui/switches';

export interface GivenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Of several files, the first kind here is the one that is opened. */
const precedence = ['json', 'toml', 'gltf', 'glb', 'obj', 'pk3', 'bsp'];
const textOf = ({ bytes }: GivenFile): string => new TextDecoder().decode(bytes);

/** The one that the others came with: a file that another names is a part of that other. */
function leadOf(files: readonly GivenFile[]): GivenFile | undefined {
  const scenes = files.filter(({ name }) => extensionOf(name) === 'toml');
  const named = (file: GivenFile): boolean =>
    extensionOf(file.name) !== 'json' &&
    scenes.some(
      (other) =>
        other !== file &&
        textOf(other)
          .replace(/^\s*#.*/gm, '')
          .includes(file.name),
    );
  const leads = files.filter((file) => !named(file));
  return precedence.flatMap((kind) => leads.filter(({ name }) => extensionOf(name) === kind))[0] ?? files[0];
}

/** Opens whatever it is given, by what it is. */
export class Opener {
  constructor(
    private readonly game: Game,
    private readonly places: Places,
  ) {}

  /** `lead` is the file to open. The others are there for it to name. */
  async open(files: readonly GivenFile[], options: LevelOptions = {}, lead = leadOf(files)): Promise<void> {
    if (!lead) return;
    const undo = this.places.library.add(files);
    try {
      await this.openLead(lead, options);
    } catch (error) {
      // A broken file must not take the place of a good one of the same name.
      undo();
      const cause = causeOf(error);
      throw new Error(cause.includes(lead.name) ? cause : `${lead.name}: ${cause}`, { cause: error });
    }
  }

  private async openLead(file: GivenFile, options: LevelOptions): Promise<void> {
    const kind = extensionOf(file.name);
    if (kind === 'json') {
      const report = parseReport(textOf(file));
      const { level: path, character, map, scale, up } = report;
      this.places.open({ path, character, report, options: { map, scale, up } });
    } else if ((kind === 'glb' || kind === 'gltf') && isRigged(file.bytes)) {
      const avatar = await loadRigged(file.bytes, this.places.library.find);
      this.setModel(avatar);
      const found = `${file.name} is the figure now. Its clips are found by name: change them on the right.`;
      tell([found, ...avatar.model.warnings].join('\n'));
    } else if (kind === 'toml' && this.isSettings(file)) {
      this.places.setCharacter(file.name);
      tell(`The character is now ${file.name}.`);
    } else {
      this.places.open({ path: file.name, options, watch: true });
    }
  }

  /** A file that loads as neither is judged by its look, so that the complaint is the useful one. */
  private isSettings(file: GivenFile): boolean {
    try {
      loadSettings(file.name, this.places.library.read).dispose();
      return true;
    } catch {
      return !/^\s*(\[\[|\[set\]|(level|character|spawn|seconds|box|mesh)\s*=)/m.test(textOf(file));
    }
  }

  private setModel(model?: Avatar): void {
    const redraw = (): void => {
      this.game.touch();
    };
    this.game.scene.setAvatar(model);
    showClips(model, redraw, () => {
      this.setModel();
    });
    redraw();
  }
}
