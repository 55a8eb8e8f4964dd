import { Character, FixedStep, init, Settings, World } from 'surefoot';
import * as THREE from 'three';

await init();

const level = new THREE.Group();
const stone = new THREE.MeshLambertMaterial({ color: 'lightsteelblue' });
level.add(new THREE.Mesh(new THREE.BoxGeometry(30, 1, 30).translate(0, -0.5, 0), stone));
for (let i = 1; i <= 8; i++) {
  level.add(new THREE.Mesh(new THREE.BoxGeometry(3, 0.25 * i, 1).translate(0, 0.125 * i, -2 - i), stone));
}

const world = new World();
world.addObject(level);
const hero = new Character(Settings.preset('modern_platformer').with({ 'motor.respawn': true }).compile());
const clock = new FixedStep(60);

const { radius, height } = hero.hull;
const capsule = new THREE.CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0);
const model = new THREE.Mesh(capsule, new THREE.MeshLambertMaterial({ color: 'orangered' }));
const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(1, 3, 2);
const scene = new THREE.Scene().add(level, model, sun, new THREE.AmbientLight('white', 0.6));
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const keys = new Set();
addEventListener('keydown', (event) => keys.add(event.code));
addEventListener('keyup', (event) => keys.delete(event.code));
const axis = (more, less) => Number(keys.has(more)) - Number(keys.has(less));

let last = 0;
renderer.setAnimationLoop((now) => {
  const move = { right: axis('KeyD', 'KeyA'), forward: axis('KeyW', 'KeyS') };
  const buttons = keys.has('Space') ? ['jump'] : [];
  for (const input of clock.ticks((now - last) / 1000, { move, buttons })) {
    for (const event of hero.step(world, input, clock.dt)) {
      if (event.type === 'landed') document.title = `Landed at ${event.value.toFixed(0)} m/s`;
    }
  }
  last = now;

  const { position, rotation } = hero.pose(clock.fraction);
  model.position.copy(position).y += hero.stepOffsetAt(clock.fraction);
  model.quaternion.copy(rotation);
  camera.position.set(2, 4, 7).add(model.position);
  camera.lookAt(model.position);
  renderer.render(scene, camera);
});
