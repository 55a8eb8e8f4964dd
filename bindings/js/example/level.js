// The level: what is drawn, and its colliders.
import { Shape } from 'surefoot';
import * as THREE from 'three';

function block(color, size, position) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

function createScene() {
  const sun = new THREE.DirectionalLight('white', 2);
  sun.position.set(12, 30, 16);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, { left: -35, right: 35, top: 35, bottom: -35 });
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('white', 'slategray', 1.2));
  scene.background = new THREE.Color('lightskyblue');
  return scene;
}

export function createLevel(world) {
  const ground = new THREE.Group().add(
    block('darkseagreen', [30, 1, 26], [0, -0.5, 0]),
    block('darkseagreen', [8, 1, 6], [0, 1.5, -28]),
    block('tan', [4, 0.4, 8], [-8, 1.2, -4]).rotateX(0.35),
    block('tan', [4, 2.75, 3], [-8, 1.375, -9.2]),
    // Jump from wall to wall to climb between these two.
    block('slategray', [2, 7, 4], [7, 3.5, -8]),
    block('slategray', [2, 7, 4], [11.5, 3.5, -8]),
  );
  for (let i = 1; i <= 8; i++)
    ground.add(block('lightsteelblue', [3, 0.25 * i, 1], [0, 0.125 * i, -4.5 - i]));
  world.addObject(ground);

  const ferry = block('orange', [3, 0.4, 3], [0, 1.8, -19]);
  const turntable = block('plum', [6, 0.3, 2], [8, 0.15, 5]);
  const place = (time) => {
    ferry.position.z = -19 + 4.4 * Math.sin(0.7 * time);
    turntable.rotation.y = 0.8 * time;
  };
  const movers = [ferry, turntable].map((mesh) => [world.addObject(mesh), mesh]);

  const scene = createScene().add(ground, ferry, turntable);
  const coins = new Map();
  const gold = new THREE.MeshLambertMaterial({ color: 'gold', emissive: 'darkgoldenrod' });
  for (const spot of [
    [0, 1, -3],
    [-8, 3.7, -9],
    [0, 3, -28],
    [11.5, 8, -8],
    [8, 1.3, 5],
  ]) {
    const coin = new THREE.Mesh(new THREE.CylinderGeometry(0.35, 0.35, 0.08).rotateX(Math.PI / 2), gold);
    coin.position.set(...spot);
    coins.set(world.add(Shape.sphere(0.4), { position: coin.position, trigger: true }), coin);
    scene.add(coin);
  }

  return {
    scene,
    coins,
    moveColliders(time) {
      place(time);
      world.beginTick();
      for (const [id, mesh] of movers) world.move(id, mesh);
    },
    draw(time) {
      place(time);
      for (const coin of coins.values()) coin.rotation.y = 3 * time;
    },
    collect(id) {
      coins.get(id)?.removeFromParent();
      if (coins.delete(id)) world.remove(id);
    },
  };
}
