import type { Hull, Vec3 } from 'surefoot';
import { Color, type ColorRepresentation, Group, type Quaternion, Vector3 } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

const arcSteps = 24;

/** Thick lines that are given anew for each frame. Those behind something show through it faintly. */
export class Lines extends Group {
  private points: number[] = [];
  private colours: number[] = [];
  private readonly passes: LineSegments2[];

  constructor(width: number, hiddenOpacity: number) {
    super();
    const look = {
      vertexColors: true,
      linewidth: width,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
    };
    this.passes = [{ opacity: 0.95 }, { opacity: hiddenOpacity, depthTest: false }].map((pass) => {
      const lines = new LineSegments2(new LineSegmentsGeometry(), new LineMaterial({ ...look, ...pass }));
      lines.frustumCulled = false;
      lines.renderOrder = 3;
      return lines;
    });
    this.add(...this.passes);
  }

  line(from: Vec3, to: Vec3, colour: ColorRepresentation): void {
    const { r, g, b } = new Color(colour);
    this.points.push(from.x, from.y, from.z, to.x, to.y, to.z);
    this.colours.push(r, g, b, r, g, b);
  }

  path(points: readonly Vec3[], colour: ColorRepresentation): void {
    points.slice(1).forEach((point, i) => {
      this.line(points[i] ?? point, point, colour);
    });
  }

  cross(at: Vec3, size: number, colour: ColorRepresentation): void {
    for (const axis of ['x', 'y', 'z'] as const) {
      this.line({ ...at, [axis]: at[axis] - size }, { ...at, [axis]: at[axis] + size }, colour);
    }
  }

  hull(
    { shape, radius: r, height }: Hull,
    feet: Vec3,
    upright: Quaternion,
    colour: ColorRepresentation,
  ): void {
    const top = shape === 'sphere' ? 2 * r : height;
    const loop = (points: Vector3[]): void => {
      const placed = points.map((point) => point.applyQuaternion(upright).add(feet));
      this.path([...placed, ...placed.slice(0, 1)], colour);
    };
    if (shape === 'box') {
      const corners = (y: number): Vector3[] =>
        [-r, r, r, -r].map((x, i) => new Vector3(x, y, i < 2 ? -r : r));
      loop(corners(0));
      loop(corners(top));
      for (const corner of corners(0)) loop([corner, corner.clone().setY(top)]);
      return;
    }
    const circle = Array.from({ length: arcSteps }, (_, i) => ((i + 0.5) * 2 * Math.PI) / arcSteps);
    for (const y of [r, top - r]) loop(circle.map((a) => new Vector3(r * Math.cos(a), y, r * Math.sin(a))));
    const level = (a: number): number => r * Math.sin(a) + (a < Math.PI ? top - r : r);
    loop(circle.map((a) => new Vector3(r * Math.cos(a), level(a), 0)));
    loop(circle.map((a) => new Vector3(0, level(a), r * Math.cos(a))));
  }

  /** Shows the lines that were given since the last call. */
  flush(): void {
    this.visible = this.points.length > 0;
    if (!this.visible) return;
    const geometry = new LineSegmentsGeometry().setPositions(this.points).setColors(this.colours);
    this.passes[0]?.geometry.dispose();
    for (const pass of this.passes) pass.geometry = geometry;
    this.points = [];
    this.colours = [];
  }
}
