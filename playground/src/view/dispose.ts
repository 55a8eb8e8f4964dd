import { BufferGeometry, Material, type Object3D, Texture } from 'three';

/** Takes an object out of the scene, and frees what it holds on the graphics card. */
export function dispose(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material } = object as { geometry?: unknown; material?: unknown };
    if (geometry instanceof BufferGeometry && object.type !== 'Sprite') geometry.dispose();
    for (const each of [material].flat()) {
      if (!(each instanceof Material)) continue;
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}
