import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  type Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { palette } from '../palette';

/** Collects small coloured shapes, and makes one faceted mesh of them. */
export class Kit {
  private readonly pieces: BufferGeometry[] = [];

  /** `colour` may depend on the triangle, which is given by its index. */
  add(shape: BufferGeometry, colour: string | Color | ((triangle: number) => Color), at?: Vector3): void {
    const corners = (shape.index ? shape.toNonIndexed() : shape).getAttribute('position');
    const colours = new BufferAttribute(new Float32Array(3 * corners.count), 3);
    const fixed = typeof colour === 'function' ? undefined : new Color(colour);
    for (let corner = 0; corner < corners.count; corner += 3) {
      const { r, g, b } = fixed ?? (colour as (triangle: number) => Color)(corner / 3);
      colours.set([r, g, b, r, g, b, r, g, b], 3 * corner);
    }
    const piece = new BufferGeometry().setAttribute('position', corners).setAttribute('color', colours);
    this.pieces.push(at ? piece.translate(at.x, at.y, at.z) : piece);
  }

  build(): Mesh {
    const geometry = this.pieces.length > 0 ? mergeGeometries(this.pieces) : new BufferGeometry();
    geometry.computeVertexNormals();
    return new Mesh(
      geometry,
      new MeshLambertMaterial({ vertexColors: true, emissive: palette.sheen, side: DoubleSide }),
    );
  }
}
