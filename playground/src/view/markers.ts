// What marks a goal, a foe and a jump pad. None of it collides.
import {
  type Box3,
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { palette } from './palette';
import { Kit } from './scenery/kit';

const glow = (color: string, opacity: number): MeshBasicMaterial =>
  new MeshBasicMaterial({ color, opacity, transparent: true, side: DoubleSide, depthWrite: false });

export const archHeight = 3.6;

/** A chequered arch over a ring of the goal's radius, and a shaft of light that shows from far away. */
export function goalMarker(radius: number): Group {
  const kit = new Kit();
  const half = radius + 0.5;
  for (const side of [-half, half]) {
    kit.add(new CylinderGeometry(0.09, 0.12, archHeight, 8).translate(side, archHeight / 2, 0), '#f7f4ee');
    kit.add(new IcosahedronGeometry(0.18, 1).translate(side, archHeight + 0.1, 0), palette.goal);
  }
  const columns = 14;
  const square = (2 * half) / columns;
  for (let cell = 0; cell < 3 * columns; cell++) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const at = new Vector3((column + 0.5) * square - half, archHeight - 0.25 - row * 0.28, 0);
    kit.add(new BoxGeometry(square, 0.28, 0.04), (column + row) % 2 === 0 ? '#141b2b' : '#ffffff', at);
  }
  const ring = new RingGeometry(0.86 * radius, radius, 40).rotateX(-Math.PI / 2).translate(0, 0.02, 0);
  const shaft = new CylinderGeometry(0.05, 0.45, 60, 12, 1, true).translate(0, 30 + archHeight, 0);
  const arch = Object.assign(kit.build(), { castShadow: true });
  return new Group().add(
    arch,
    new Mesh(ring, glow(palette.goal, 0.95)),
    new Mesh(shaft, glow(palette.goal, 0.3)),
  );
}

/** A visor, horns, a belt, a shield and a sword, for a foe that faces +Z. */
export function foeMarker(box: Box3): Mesh {
  const kit = new Kit();
  const radius = (box.max.x - box.min.x) / 2;
  const [top, waist] = [(box.max.y - box.min.y) / 2, -0.1];
  const band = (y: number, height: number): CylinderGeometry =>
    new CylinderGeometry(1.03 * radius, 1.03 * radius, height, 20, 1, true).translate(0, y, 0);
  kit.add(band(top - 1.15 * radius, 0.35 * radius), '#1c1c26');
  kit.add(band(waist, 0.25 * radius), '#c9a24a');
  for (const side of [-1, 1]) {
    kit.add(
      new BoxGeometry(0.3 * radius, 0.1 * radius, 0.1).translate(
        0.3 * side * radius,
        top - 1.15 * radius,
        0.97 * radius,
      ),
      '#ffe36a',
    );
    kit.add(
      new ConeGeometry(0.18 * radius, radius, 6)
        .rotateZ(-0.6 * side)
        .translate(0.8 * side * radius, top - 0.05 * radius, 0),
      '#efe6d2',
    );
  }
  kit.add(
    new CylinderGeometry(0.7 * radius, 0.7 * radius, 0.06, 10)
      .rotateX(Math.PI / 2)
      .rotateY(0.6)
      .translate(0.75 * radius, waist, 0.85 * radius),
    '#6f7686',
  );
  kit.add(
    new BoxGeometry(0.09, 2.2 * radius, 0.03).translate(-1.15 * radius, waist + radius, 0.4 * radius),
    '#dfe5ee',
  );
  kit.add(
    new BoxGeometry(0.3, 0.06, 0.06).translate(-1.15 * radius, waist + 0.2 * radius, 0.4 * radius),
    '#c9a24a',
  );
  const marker = Object.assign(kit.build(), { castShadow: true });
  box.getCenter(marker.position);
  return marker;
}

/** Rings that rise from a jump pad. */
export function padMarker(box: Box3, colour: string): Group {
  const size = box.getSize(new Vector3());
  const radius = 0.42 * Math.min(size.x, size.z);
  const marker = new Group();
  for (const tier of [0, 1, 2]) {
    const ring = new TorusGeometry(radius * (1 - 0.22 * tier), 0.04, 5, 28).rotateX(Math.PI / 2);
    marker.add(new Mesh(ring.translate(0, 0.25 + 0.4 * tier, 0), glow(colour, 0.8 - 0.25 * tier)));
  }
  box.getCenter(marker.position).setY(box.max.y);
  return marker;
}
