import { Box3, Group, MathUtils, Mesh, PlaneGeometry, type Vector3 } from 'three';
import { haze } from '../sky';
import type { Theme } from '../themes';
import { waterMaterial } from '../water';
import { islandsAlong, islandsAround } from './islands';
import { shoreOf } from './shore';

/** On a voyage, an island that is this far astern comes round again ahead, where the haze hides it (m). */
const voyage = 2 * haze.far;

/** The sea and the land around a built-in place. */
export class Surroundings extends Group {
  private readonly sea: Mesh;
  private readonly passing: Mesh[] = [];

  /** `solids` are the bounds of the parts that stay still. A place with none is a voyage. */
  constructor(solids: readonly Box3[], theme: Theme, seaLevel: number) {
    super();
    // With an odd number of cells, no vertex lies right under the camera, where it could not be projected.
    this.sea = new Mesh(
      new PlaneGeometry(voyage, voyage, 7, 7).rotateX(-Math.PI / 2),
      waterMaterial(theme.sea),
    );
    this.sea.position.y = seaLevel;
    // After the other solids, so that only the pixels that they leave are shaded.
    this.sea.renderOrder = 0.5;
    this.add(this.sea);
    if (solids.length === 0) {
      this.passing = islandsAlong(voyage, theme, seaLevel);
      this.add(...this.passing);
      return;
    }
    const bounds = solids.reduce((all, box) => all.union(box), new Box3());
    this.add(shoreOf(solids, theme, seaLevel), ...islandsAround(bounds, theme, seaLevel));
  }

  update(eye: Vector3): void {
    this.sea.position.set(eye.x, this.sea.position.y, eye.z);
    for (const { position } of this.passing)
      position.z = eye.z + MathUtils.euclideanModulo(position.z - eye.z + voyage / 2, voyage) - voyage / 2;
  }
}
