import type { World } from 'surefoot';
import type { Level, Part } from 'surefoot/files';
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  IcosahedronGeometry,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { vector } from '../play/frame';
import { gridMaterial } from './grid-material';
import { palette, type Theme } from './palette';
import { Signs } from './signs';
import { zoneView } from './zone-view';

/** Outlines take time to find, and on a finer mesh they would be noise. */
const mostOutlinedTriangles = 70_000;
/** A box this wide on both sides is a floor (m). */
const floorWidth = 12;
/** How far above a kill zone its sign stands (m). */
const pitDepth = 5;

function poseMatrix(level: Level, part: Part, seconds: number): Matrix4 {
  const { position, rotation: q } = level.poseAt(part.id, seconds);
  return new Matrix4().compose(vector(position), new Quaternion(q.x, q.y, q.z, q.w), new Vector3(1, 1, 1));
}

/** In the world at time 0, with flat faces. */
function geometryOf(level: Level, part: Part): BufferGeometry {
  const corners =
    part.kind === 'sphere'
      ? new IcosahedronGeometry(part.radius, part.label || part.trigger ? 8 : 2).getAttribute('position')
      : new BufferAttribute(level.triangles(part.id), 3);
  const geometry = new BufferGeometry().setAttribute('position', corners);
  geometry.applyMatrix4(poseMatrix(level, part, 0)).computeVertexNormals();
  geometry.computeBoundingBox();
  return geometry;
}

function colourOf(part: Part, size: Vector3, labels: string[], theme: Theme): string {
  if (part.color) return part.color;
  if (part.moves) return palette.mover;
  if (part.friction < 0.5) return palette.ice;
  if (part.tags.includes('climb')) return palette.zones.climb;
  if (!part.label) {
    if (part.kind === 'mesh') return palette.level;
    return Math.min(size.x, size.z) >= floorWidth && part.kind === 'box' ? theme.floor : theme.plain;
  }
  if (!labels.includes(part.label)) labels.push(part.label);
  return palette.obstacles[labels.indexOf(part.label) % palette.obstacles.length] ?? theme.plain;
}

function solid(geometry: BufferGeometry, colour: string, smooth: boolean): Mesh {
  const mesh = new Mesh(
    geometry,
    smooth ? new MeshStandardMaterial({ color: colour }) : gridMaterial(colour),
  );
  mesh.castShadow = mesh.receiveShadow = true;
  if (!smooth && geometry.getAttribute('position').count <= 3 * mostOutlinedTriangles) {
    const color = new Color(colour).multiplyScalar(0.3);
    const ink = new LineBasicMaterial({ color, transparent: true, opacity: 0.45 });
    mesh.add(new LineSegments(new EdgesGeometry(geometry, 28), ink));
  }
  return mesh;
}

function goalView(radius: number): Mesh {
  const look = { color: '#ffd23e', transparent: true, opacity: 0.45, side: DoubleSide, depthWrite: false };
  const ring = new CylinderGeometry(radius, radius, 0.5, 32, 1, true).translate(0, 0.25, 0);
  return new Mesh(ring, new MeshStandardMaterial({ ...look, emissive: '#ffb300' }));
}

/** Draws a level's colliders as they are: what is seen is what is collided with. */
export class LevelView extends Group {
  private readonly movers: { part: Part; group: Group; fromStart: Matrix4 }[] = [];
  private readonly signs = new Signs();

  constructor(
    private readonly level: Level,
    world: World,
    theme: Theme,
  ) {
    super();
    // Parts that stay still and look alike are drawn as one: a Quake map has thousands.
    const batches = new Map<string, BufferGeometry[]>();
    const signs: { text: string; colour: string; box: Box3; group: Group }[] = [];
    const coloured: string[] = [];
    for (const part of level.parts) {
      const geometry = geometryOf(level, part);
      const box = geometry.boundingBox?.clone() ?? new Box3();
      const group = part.moves ? this.addMover(part) : this;
      let colour = colourOf(part, box.getSize(new Vector3()), coloured, theme);
      const foliage = part.kind === 'sphere' && !part.label;
      if (part.trigger) {
        const view = zoneView(part, geometry, world);
        colour = view.colour;
        group.add(view.object);
      } else if (part.moves || foliage) {
        group.add(solid(geometry, colour, foliage));
      } else {
        if (!batches.has(colour)) batches.set(colour, []);
        batches.get(colour)?.push(geometry);
      }
      // A sign at the bottom of a pit would be read too late.
      if (part.zone === 'kill') box.max.y += pitDepth;
      // The steps of a flight of stairs share one sign.
      const last = signs.at(-1);
      if (last?.text === part.label && last.box.clone().expandByScalar(0.01).intersectsBox(box))
        last.box.union(box);
      else if (part.label) signs.push({ text: part.label, colour, box, group });
    }
    for (const [colour, pieces] of batches) this.add(solid(mergeGeometries(pieces), colour, false));
    for (const { text, colour, box, group } of signs) this.signs.add(group, text, colour, box);
    for (const goal of level.goals) {
      this.add(goalView(goal.radius).translateOnAxis(vector(goal.position), 1));
      const spot = vector(goal.position).setY(goal.position.y + 0.6);
      this.signs.add(this, goal.name, '#ffd23e', new Box3(spot, spot));
    }
  }

  private addMover(part: Part): Group {
    const group = new Group();
    group.matrixAutoUpdate = false;
    this.add(group);
    this.movers.push({ part, group, fromStart: poseMatrix(this.level, part, 0).invert() });
    return group;
  }

  update(seconds: number, eye: Vector3, labelled: boolean): void {
    for (const { part, group, fromStart } of this.movers) {
      group.matrix.multiplyMatrices(poseMatrix(this.level, part, seconds), fromStart);
      group.matrixWorldNeedsUpdate = true;
    }
    this.signs.update(eye, labelled);
  }
}
