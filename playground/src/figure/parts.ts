// What the built-in figures are made of.
import {
  Bone,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

export const sides = [
  ['Left', -1],
  ['Right', 1],
] as const;

export function piece(
  parent: Object3D,
  geometry: BufferGeometry,
  material: Material,
  x = 0,
  y = 0,
  z = 0,
): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  parent.add(mesh);
  return mesh;
}

export function bone(parent: Object3D, name: string, x: number, y: number, z = 0): Bone {
  const made = new Bone();
  made.name = name;
  made.position.set(x, y, z);
  parent.add(made);
  return made;
}

export const block = (x: number, y: number, z: number, radius: number): BufferGeometry =>
  new RoundedBoxGeometry(x, y, z, 3, radius);
export const ball = (radius: number): BufferGeometry => new SphereGeometry(radius, 14, 10);

/** A figure's materials. */
export class Finish {
  readonly shell = new MeshStandardMaterial({ color: '#f7f4ee', roughness: 0.45 });
  readonly joint = new MeshStandardMaterial({ color: '#283044', roughness: 0.6 });
  readonly eye = new MeshStandardMaterial({
    color: '#8ff0ff',
    emissive: '#5fe3ff',
    emissiveIntensity: 1.2,
  });
  readonly accent: Material;

  constructor(colour: string) {
    this.accent = new MeshStandardMaterial({ color: colour, roughness: 0.5 });
  }
}

/** Draws a tapered limb from a ball joint at a bone to the next bone. */
export function connect(
  from: Bone,
  to: Bone,
  wide: number,
  narrow: number,
  material: Material,
  joint: Material,
): void {
  const limb = new Group();
  const [length, gap] = [to.position.length(), wide * 0.55];
  piece(limb, ball(wide * 0.92), joint);
  piece(limb, new CylinderGeometry(narrow, wide, length - 2 * gap - wide / 2, 14), material, 0, length / 2);
  piece(limb, ball(wide), material, 0, gap + wide / 4).scale.y = 0.5;
  piece(limb, ball(narrow), material, 0, length - gap - wide / 4).scale.y = 0.5;
  limb.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, new Vector3().copy(to.position).normalize());
  from.add(limb);
}
