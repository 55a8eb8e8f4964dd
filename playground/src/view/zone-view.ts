import type { World } from 'surefoot';
import type { Part } from 'surefoot/files';
import {
  Box3,
  BoxGeometry,
  type BufferGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { padMarker } from './markers';
import { palette } from './palette';
import { water } from './themes';
import { waterMaterial } from './water';

const zoneColours: Partial<Record<string, string>> = palette.zones;
const opacities: Partial<Record<string, number>> = { jump_pad: 0.6, kill: 0.35, hit: 0.3, gravity: 0.07 };
const rungSpacing = 0.3;
/** How far behind a climbing zone a wall may be, and how far the rungs stand out from it (m). */
const wallGap = 0.1;
const rungOffset = 0.02;

/** Where a climber's hands go: on the face of a wall behind the zone, or else across the middle of the zone. */
function ladderCentre(box: Box3, world: World): Vector3 {
  const [centre, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const across = size.z > size.x ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1);
  const reach = size.dot(across) / 2 + wallGap;
  for (const side of [-1, 1]) {
    const hit = world.ray(centre, across.clone().multiplyScalar(side * reach));
    if (hit) return centre.addScaledVector(across, side * (hit.fraction * reach - rungOffset));
  }
  return centre;
}

/** Rails and rungs for a thin, upright climbing zone. */
function ladder(box: Box3, colour: string, world: World): Mesh {
  const size = box.getSize(new Vector3());
  const width = Math.max(size.x, size.z);
  const bars = [-1, 1].map((side) => new BoxGeometry(0.07, size.y, 0.07).translate((side * width) / 2, 0, 0));
  for (let y = rungSpacing; y < size.y; y += rungSpacing) {
    bars.push(new BoxGeometry(width, 0.045, 0.045).translate(0, y - size.y / 2, 0));
  }
  const mesh = new Mesh(mergeGeometries(bars), new MeshLambertMaterial({ color: colour }));
  mesh.castShadow = true;
  mesh.rotation.y = size.z > size.x ? Math.PI / 2 : 0;
  mesh.position.copy(ladderCentre(box, world));
  return mesh;
}

/** A trigger, tinted by what it does. */
export function zoneView(
  part: Part,
  geometry: BufferGeometry,
  world: World,
): { object: Object3D; colour: string } {
  const colour = part.color || (zoneColours[part.zone] ?? '#ffffff');
  const box = geometry.boundingBox ?? new Box3();
  const size = box.getSize(new Vector3());
  if (part.zone === 'climb' && Math.min(size.x, size.z) < 0.25 * size.y && size.y < 100) {
    return { object: ladder(box, colour, world), colour };
  }
  if (part.zone === 'rope' || part.zone === 'zip_line') {
    return { object: new Mesh(geometry, new MeshLambertMaterial({ color: colour })), colour };
  }
  if (part.zone === 'water') {
    // The solids around a pool are drawn a little behind where they are, so its sides would show through them.
    const material = Object.assign(waterMaterial(water, 0.6), {
      polygonOffset: true,
      polygonOffsetFactor: 2,
      polygonOffsetUnits: 2,
    });
    return { object: new Mesh(geometry, material), colour };
  }
  const material = new MeshLambertMaterial({
    color: colour,
    emissive: colour,
    emissiveIntensity: 0.25,
    transparent: true,
    opacity: opacities[part.zone] ?? 0.15,
    side: DoubleSide,
    depthWrite: false,
    // Where a zone's face lies on a solid's, the zone is drawn in front.
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -1,
  });
  const outline = new LineSegments(new EdgesGeometry(geometry, 28), new LineBasicMaterial({ color: colour }));
  const object = new Group().add(new Mesh(geometry, material), outline);
  return { object: part.zone === 'jump_pad' ? object.add(padMarker(box, colour)) : object, colour };
}
