import { type Box3, Color, MathUtils, type Mesh, RingGeometry, Triangle, Vector3 } from 'three';
import { type Dice, dice } from '../noise';
import type { Theme } from '../themes';
import { Kit } from './kit';
import { props } from './props';

/** Open water between a level and the nearest shore, so that no island can be jumped to (m). */
const moat = 26;
/** Near islands have props, and the far ones are mountains. Sizes are radii, and heights are in radii. */
const belts = [
  { spacing: 46, out: [0, 45], size: [13, 27], height: [0.25, 0.6], props: 16 },
  { spacing: 120, out: [110, 200], size: [55, 105], height: [0.45, 0.95], props: 0 },
] as const;

function island(radius: number, height: number, propCount: number, theme: Theme, roll: Dice): Mesh {
  const [a, b, c] = [roll(0, 6), roll(0, 6), roll(0, 6)];
  const heightAt = (x: number, z: number): number => {
    const [u, v] = [x / radius, z / radius];
    const bumps = 0.3 * Math.sin(4 * u + a) * Math.sin(3.3 * v + b) + 0.13 * Math.sin(9 * u - 7 * v + c);
    return height * (1 - MathUtils.smoothstep(Math.hypot(u, v), -0.25, 1)) * (1 + bumps) - 0.6;
  };
  const ground = new RingGeometry(0, radius, 15, 6).rotateX(-Math.PI / 2);
  const points = ground.getAttribute('position');
  for (let i = 0; i < points.count; i++) {
    const [x, z] = [points.getX(i), points.getZ(i)];
    const stretch = 1 + 0.14 * Math.sin(3 * Math.atan2(x, z) + a);
    points.setXYZ(i, x * stretch, heightAt(x, z), z * stretch);
  }
  const faces = ground.toNonIndexed();
  const faceAt = (index: number): Triangle =>
    new Triangle().setFromAttributeAndIndices(
      faces.getAttribute('position'),
      3 * index,
      3 * index + 1,
      3 * index + 2,
    );
  const sites: Vector3[] = [];
  const kit = new Kit();
  kit.add(faces, (index) => {
    const face = faceAt(index);
    const [middle, flatness] = [face.getMidpoint(new Vector3()), face.getNormal(new Vector3()).y];
    const layer = middle.y < 0.5 ? 0 : flatness > 0.72 ? 1 : 2;
    if (layer === 1) sites.push(middle);
    return new Color(theme.land[layer]).offsetHSL(0, 0, roll(-0.015, 0.015));
  });
  for (let i = 0; i < propCount; i++) {
    const [site] = sites.splice(Math.floor(roll(0, sites.length)), 1);
    // An island has one tower at most.
    const kinds = theme.props.filter((kind) => i === 0 || kind !== 'tower');
    const kind = kinds[Math.floor(roll(0, kinds.length))];
    if (site && kind) props[kind](kit, site, roll, theme);
  }
  return kit.build();
}

/** Islands on all four sides of a level, at sea level. */
export function islandsAround(bounds: Box3, theme: Theme, seaLevel: number): Mesh[] {
  const roll = dice(Math.round(bounds.max.z - bounds.min.z));
  return belts.flatMap((belt) => {
    const count = Math.ceil(
      (2 * (bounds.max.x - bounds.min.x + bounds.max.z - bounds.min.z) + 6 * (moat + belt.out[1])) /
        belt.spacing,
    );
    const [centre, half] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3()).divideScalar(2)];
    return Array.from({ length: count }, (_, index) => {
      const radius = roll(belt.size[0], belt.size[1]);
      const made = island(radius, radius * roll(belt.height[0], belt.height[1]), belt.props, theme, roll);
      const angle = (2 * Math.PI * (index + roll(0, 0.7))) / count;
      const out = moat + radius + roll(belt.out[0], belt.out[1]);
      const [x, z] = [Math.sin(angle), Math.cos(angle)];
      const side = MathUtils.clamp(3 * x, -1, 1) * half.x;
      made.position.set(
        centre.x + side + x * out,
        seaLevel,
        centre.z + MathUtils.clamp(1.3 * z, -1, 1) * half.z + z * out,
      );
      return made;
    });
  });
}

/** Two lines of islands, on each side of a course along Z that is `length` long. */
export function islandsAlong(length: number, theme: Theme, seaLevel: number): Mesh[] {
  const roll = dice(length);
  return belts.flatMap((belt) =>
    Array.from({ length: Math.ceil(length / belt.spacing) }, (_, index) => {
      const radius = roll(belt.size[0], belt.size[1]);
      const made = island(radius, radius * roll(belt.height[0], belt.height[1]), belt.props, theme, roll);
      const out = moat + radius + roll(belt.out[0], belt.out[1]);
      made.position.set(index % 2 === 0 ? out : -out, seaLevel, index * belt.spacing);
      return made;
    }),
  );
}
