import type { ThreeNode } from './three-skeleton.js';

interface Material {
  opacity: number;
  transparent: boolean;
  needsUpdate: boolean;
}

/** What each faded material was like before. */
const originals = new WeakMap<Material, Pick<Material, 'opacity' | 'transparent'>>();

function fadeMaterial(material: Material, fade: number): void {
  const original = originals.get(material) ?? {
    opacity: material.opacity,
    transparent: material.transparent,
  };
  if (fade > 0) originals.set(material, original);
  else originals.delete(material);
  const transparent = original.transparent || fade > 0;
  // three.js compiles an opaque material to a shader that ignores opacity.
  if (material.transparent !== transparent) material.needsUpdate = true;
  material.transparent = transparent;
  material.opacity = original.opacity * (1 - fade);
}

/** Fades every material in and under a node, from 0 (as it was) to 1 (invisible). */
export function fadeMaterials(node: ThreeNode, fade: number): void {
  const { material } = node as { material?: Material | Material[] };
  for (const each of [material ?? []].flat()) fadeMaterial(each, fade);
  for (const child of node.children) fadeMaterials(child, fade);
}
