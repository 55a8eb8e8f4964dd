import type { World } from 'surefoot';
import type { Level, Part } from 'surefoot/files';
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  EdgesGeometry,
  Group,
  IcosahedronGeometry,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  Quaternion,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Take } from '../figure/avatar';
import { vector, worldUp } from '../play/frame';
import { Finishes, type PartLook } from './finishes';
import { archHeight, foeMarker, goalMarker } from './markers';
import { palette } from './palette';
import { Surroundings } from './scenery/surroundings';
import { Signs, type Viewer } from './signs';
import { surfaceMaterial } from './surface-material';
import type { Theme } from './themes';
import { wake } from './water';
import { zoneView } from './zone-view';

/** Outlines take time to find, and on a finer mesh they would be noise. */
const mostOutlinedTriangles = 70_000;
/** How far above a kill zone its sign stands (m). */
const pitDepth = 5;
/** A swing's anchor is this near to the rope that it is the end of (m). */
const anchorTolerance = 0.05;

function poseMatrix(level: Level, part: Part, seconds: number): Matrix4 {
  const { position, rotation: q } = level.poseAt(part.id, seconds);
  return new Matrix4().compose(vector(position), new Quaternion(q.x, q.y, q.z, q.w), new Vector3(1, 1, 1));
}

/** In the world at time 0, with flat faces. */
function geometryOf(level: Level, part: Part): BufferGeometry {
  const corners =
    part.kind === 'sphere'
      ? new IcosahedronGeometry(part.radius, part.label || part.trigger ? 8 : 1).getAttribute('position')
      : new BufferAttribute(level.triangles(part.id), 3);
  const geometry = new BufferGeometry().setAttribute('position', corners);
  geometry.applyMatrix4(poseMatrix(level, part, 0)).computeVertexNormals();
  geometry.computeBoundingBox();
  // Turf hangs only from the top of a box. Any other shape has no level rim to hang it from.
  const top = part.kind === 'box' ? (geometry.boundingBox?.max.y ?? 0) : 1e6;
  const depths = Float32Array.from({ length: corners.count }, (_, i) => top - corners.getY(i));
  return geometry.setAttribute('depth', new BufferAttribute(depths, 1));
}

function solid(
  geometry: BufferGeometry,
  { top, wall }: PartLook,
  isOutlined: boolean,
  seaLevel?: number,
): Mesh {
  const mesh = new Mesh(geometry, surfaceMaterial(top, wall, seaLevel));
  mesh.castShadow = mesh.receiveShadow = true;
  if (isOutlined && geometry.getAttribute('position').count <= 3 * mostOutlinedTriangles) {
    const color = new Color(wall[1]).multiplyScalar(0.3);
    const ink = new LineBasicMaterial({ color, transparent: true, opacity: 0.35 });
    mesh.add(new LineSegments(new EdgesGeometry(geometry, 28), ink));
  }
  return mesh;
}

/** A part as it is drawn. `box` is around it, in its group's space. */
interface Drawn {
  readonly part: Part;
  readonly colour: string;
  readonly box: Box3;
  readonly group: Group;
}

/** Draws a level's colliders as they are: what is seen is what is collided with. */
export class LevelView extends Group {
  readonly signs = new Signs();
  private readonly movers: { part: Part; group: Group; fromStart: Matrix4 }[] = [];
  private readonly blocks: { part: Part; group: Group; start: Vector3 }[] = [];
  private readonly ropes: Drawn[] = [];
  private readonly afloat: Drawn[] = [];
  private readonly pools: Box3[];
  private readonly surroundings: Surroundings | undefined;

  /** Only a level with a `seaLevel` has surroundings. */
  constructor(
    private readonly level: Level,
    world: World,
    theme: Theme,
    private readonly seaLevel?: number,
  ) {
    super();
    const drawn = this.addParts(world, new Finishes(theme));
    this.addSigns(drawn);
    this.ropes = drawn.filter(({ part }) => part.zone === 'rope' && !part.moves);
    const still = drawn.filter(({ part }) => !part.moves);
    this.pools = still.filter(({ part }) => part.zone === 'water').map(({ box }) => box);
    for (const goal of level.goals) {
      this.add(goalMarker(goal.radius).translateOnAxis(vector(goal.position), 1));
      const spot = vector(goal.position).setY(goal.position.y + archHeight);
      this.signs.add(this, goal.name, palette.goal, new Box3(spot, spot));
    }
    if (seaLevel === undefined) return;
    this.afloat = drawn.filter(({ part, box }) => part.moves && box.min.y < seaLevel);
    const solids = still.filter(({ part }) => !part.trigger).map(({ box }) => box);
    this.add((this.surroundings = new Surroundings(solids, theme, seaLevel)));
  }

  private addParts(world: World, finishes: Finishes): Drawn[] {
    // Parts that stay still and look alike are drawn as one: a Quake map has thousands.
    const batches = new Map<string, { look: PartLook; isOutlined: boolean; pieces: BufferGeometry[] }>();
    const drawn = this.level.parts.map((part) => {
      const geometry = geometryOf(this.level, part);
      const box = geometry.boundingBox?.clone() ?? new Box3();
      const group = this.groupFor(part);
      const look = finishes.of(part);
      if (part.trigger) {
        const { object, colour } = zoneView(part, geometry, world);
        if (box.max.y > (this.seaLevel ?? -Infinity)) group.add(object);
        return { part, colour, box, group };
      }
      const isOutlined = part.kind !== 'sphere' && part.kind !== 'capsule';
      const key = JSON.stringify([look.top, look.wall, isOutlined]);
      if (group !== this) group.add(solid(geometry, look, isOutlined));
      else if (batches.has(key)) batches.get(key)?.pieces.push(geometry);
      else batches.set(key, { look, isOutlined, pieces: [geometry] });
      if (part.tags.includes('foe') && part.kind === 'capsule') group.add(foeMarker(box));
      return { part, colour: look.colour, box, group };
    });
    for (const { look, isOutlined, pieces } of batches.values())
      this.add(solid(mergeGeometries(pieces), look, isOutlined, this.seaLevel));
    return drawn;
  }

  private addSigns(drawn: readonly Drawn[]): void {
    const signs: Drawn[] = [];
    for (const named of drawn.filter(({ part }) => part.label)) {
      const box = named.box.clone();
      // A sign at the bottom of a pit would be read too late.
      if (named.part.zone === 'kill') box.max.y += pitDepth;
      // The steps of a flight of stairs share one sign.
      const last = signs.at(-1);
      if (last?.part.label === named.part.label && last.box.clone().expandByScalar(0.01).intersectsBox(box))
        last.box.union(box);
      else signs.push({ ...named, box });
    }
    for (const { part, colour, box, group } of signs)
      this.signs.add(part.zone === 'rope' && !part.moves ? this : group, part.label, colour, box);
  }

  /** The height of the surface of the pool that a point is in or just over, or else that of the sea. */
  readonly surfaceAt = ({ x, y, z }: Vector3): number | undefined =>
    this.pools.find(
      ({ min, max }) => x > min.x && x < max.x && z > min.z && z < max.z && y > min.y - 0.1 && y < max.y + 1,
    )?.max.y ?? this.seaLevel;

  /** A part that can move has a group of its own. */
  private groupFor(part: Part): Group {
    const isBlock = part.tags.includes('pushable');
    if (!part.moves && !isBlock && part.zone !== 'rope') return this;
    const group = new Group();
    this.add(group);
    group.matrixAutoUpdate = !part.moves;
    if (part.moves) this.movers.push({ part, group, fromStart: poseMatrix(this.level, part, 0).invert() });
    else if (isBlock)
      this.blocks.push({ part, group, start: vector(this.level.poseAt(part.id, 0).position) });
    return group;
  }

  /** Puts the blocks where the character had pushed them at a fraction of the way through a tick. */
  placeBlocks(take: Take, tick: number, fraction: number): void {
    for (const { part, group, start } of this.blocks) {
      const placeAt = (time: number): Vector3 => vector(take.worldAt(time).collider(part.id).position);
      group.position.lerpVectors(placeAt(tick - 1), placeAt(tick), fraction).sub(start);
    }
  }

  /** Turns the rope that hangs from `anchor` so that it passes through the hands. It returns whether there is one. */
  swingRope(anchor: Vector3 | undefined, hands: Vector3): boolean {
    const held = anchor && this.ropes.find(({ box }) => box.distanceToPoint(anchor) < anchorTolerance);
    for (const { group } of this.ropes) {
      group.position.setScalar(0);
      group.quaternion.identity();
    }
    if (!held) return false;
    held.group.quaternion.setFromUnitVectors(worldUp, anchor.clone().sub(hands).normalize());
    held.group.position.subVectors(anchor, anchor.clone().applyQuaternion(held.group.quaternion));
    return true;
  }

  update(seconds: number, viewer: Viewer, labelled: boolean): void {
    for (const { part, group, fromStart } of this.movers) {
      group.matrix.multiplyMatrices(poseMatrix(this.level, part, seconds), fromStart);
      group.matrixWorldNeedsUpdate = true;
    }
    const ship = new Box3();
    for (const { box, group } of this.afloat) ship.union(box.clone().applyMatrix4(group.matrix));
    const [middle, size] = [ship.getCenter(new Vector3()), ship.getSize(new Vector3())];
    wake.set(middle.x, middle.z, size.x / 2, size.z / 2);
    this.surroundings?.update(viewer.camera.position);
    this.signs.update(viewer, labelled);
  }
}
