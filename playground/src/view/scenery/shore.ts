import {
  type Box3,
  BoxGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  type Mesh,
  Vector3,
} from 'three';
import { dice } from '../noise';
import type { Theme } from '../themes';
import { Kit } from './kit';

const rockSpacing = 2.2;
const bannerSpacing = 12;
/** A block this long in both directions is ground, and not an obstacle (m). */
const groundSize = 7;

/** Points just outside the two sides of a box that run along an axis. */
function along(box: Box3, axis: 'x' | 'z', spacing: number, outside: number): Vector3[] {
  const across = axis === 'x' ? 'z' : 'x';
  const length = box.max[axis] - box.min[axis];
  const count = Math.max(1, Math.round(length / spacing));
  return [box.min[across] - outside, box.max[across] + outside].flatMap((side) =>
    Array.from({ length: count }, (_, i) =>
      Object.assign(box.max.clone(), {
        [across]: side,
        [axis]: box.min[axis] + ((i + 0.5) * length) / count,
      }),
    ),
  );
}

function addBanner(kit: Kit, foot: Vector3, seaLevel: number, accent: string): void {
  const [height, depth] = [4.2, foot.y - seaLevel];
  kit.add(
    new CylinderGeometry(0.05, 0.08, height + depth, 6).translate(0, (height - depth) / 2, 0),
    '#4a4038',
    foot,
  );
  kit.add(new IcosahedronGeometry(0.11).translate(0, height + 0.05, 0), '#f2c14e', foot);
  kit.add(new BoxGeometry(0.9, 0.05, 0.05).translate(0, height - 0.25, 0.09), '#4a4038', foot);
  kit.add(new BoxGeometry(0.72, 1.3, 0.01).translate(0, height - 0.92, 0.09), accent, foot);
  kit.add(
    new ConeGeometry(0.36, 0.4, 4)
      .rotateX(Math.PI)
      .scale(1, 1, 0.02)
      .translate(0, height - 1.77, 0.09),
    accent,
    foot,
  );
  kit.add(
    new BoxGeometry(0.28, 0.28, 0.03).rotateZ(Math.PI / 4).translate(0, height - 0.92, 0.09),
    '#fff6e4',
    foot,
  );
}

/** Rocks at the waterline, and banners beside the ground. None of it collides, so it all stands clear of the level. */
export function shoreOf(solids: readonly Box3[], theme: Theme, seaLevel: number): Mesh {
  const [kit, roll] = [new Kit(), dice(solids.length)];
  const isClear = ({ x, z }: Vector3, margin: number): boolean =>
    !solids.some(
      ({ min, max }) => x > min.x - margin && x < max.x + margin && z > min.z - margin && z < max.z + margin,
    );
  for (const box of solids.filter(({ min, max }) => min.y <= seaLevel && max.y > seaLevel + 1)) {
    for (const point of [...along(box, 'x', rockSpacing, 0.5), ...along(box, 'z', rockSpacing, 0.5)]) {
      const size = roll(0.5, 1.3);
      if (!isClear(point, 0) || roll() < 0.25) continue;
      const rock = new IcosahedronGeometry(size).rotateX(roll(0, 3)).rotateY(roll(0, 3)).scale(1, 0.7, 1);
      kit.add(rock, new Color(theme.land[2]).offsetHSL(0, 0, roll(-0.04, 0.06)), point.setY(seaLevel));
    }
    if (Math.min(box.max.x - box.min.x, box.max.z - box.min.z) < groundSize) continue;
    for (const point of along(box, 'z', bannerSpacing, 0.5))
      if (isClear(point, 0.4)) addBanner(kit, point, seaLevel, theme.accent);
  }
  return Object.assign(kit.build(), { castShadow: true });
}
