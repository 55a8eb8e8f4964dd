// A figure of boxes, which the character's animator values move. Its feet are at its origin, and it faces -Z.
import * as THREE from 'three';

/** A box that hangs from a joint. */
function limb(color, [width, length, depth], joint) {
  const geometry = new THREE.BoxGeometry(width, length, depth).translate(0, -length / 2, 0);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...joint);
  mesh.castShadow = true;
  return mesh;
}

export function createFigure(height) {
  const legs = [-1, 1].map((side) => limb('navy', [0.11, 0.45, 0.12], [0.07 * side, 0.45, 0]));
  const arms = [-1, 1].map((side) => limb('peachpuff', [0.07, 0.35, 0.08], [0.18 * side, 0.79, 0]));
  const model = new THREE.Group().add(
    ...legs,
    ...arms,
    limb('orangered', [0.28, 0.36, 0.16], [0, 0.8, 0]),
    limb('peachpuff', [0.18, 0.18, 0.18], [0, 0.99, 0]),
    limb('orangered', [0.2, 0.04, 0.28], [0, 1, -0.04]),
  );
  const values = {};
  let phase = 0;
  return {
    model,
    animate(hero, seconds) {
      const { speed } = hero.animator(values);
      phase += 2 * speed * seconds;
      const swing = hero.grounded ? Math.min(speed / 6, 1) * Math.sin(phase) : 0.6;
      legs[0].rotation.x = arms[1].rotation.x = swing;
      legs[1].rotation.x = arms[0].rotation.x = -swing;
      model.scale.set(height, hero.hull.height, height);
    },
  };
}
