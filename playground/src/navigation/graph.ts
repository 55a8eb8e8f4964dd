import type { Blueprint } from 'surefoot';
import type { Level } from 'surefoot/files';
import { Navigator } from 'surefoot/full';
import type { Session } from '../play/session';

/** A graph of a run's level, for the run's character. */
export class Graph {
  readonly navigator: Navigator;
  readonly blueprint: Blueprint;
  private readonly level: Level;

  constructor({ scenario, runner, frame, hz }: Session) {
    this.level = scenario.level;
    this.blueprint = runner.character.blueprint;
    const options = this.level.navOptions();
    if (options.ignored?.length === this.level.parts.length) throw new Error('all of it moves');
    const world = this.level.createWorld();
    try {
      const seeds = [...(options.seeds ?? []), frame.position];
      this.navigator = Navigator.bake(world, this.blueprint, { ...options, seeds, hz });
    } finally {
      world.dispose();
    }
  }

  suits({ scenario, runner }: Session): boolean {
    return (
      scenario.level === this.level && runner.character.blueprint.fingerprint === this.blueprint.fingerprint
    );
  }
}
