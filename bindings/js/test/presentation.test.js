// The presentation layer. Where a bone is comes from three.js's own matrices.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  animateModel,
  Character,
  findClips,
  FollowCamera,
  Inertializer,
  init,
  predictTrajectory,
  Presenter,
  Rig,
  Settings,
  solveTwoBones,
} from 'surefoot/full';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { generatedRig, tailSwing } from './generated-rig.js';
import { at, dt, floor, forward, near, run } from './support.js';

await init();

const load = () => new GLTFLoader().parseAsync(Uint8Array.from(generatedRig()).buffer, '');
const boneOf = (model, name) => model.object.getObjectByName(`mixamorig${name}`);
const placeOf = (model, name) => boneOf(model, name).getWorldPosition(new THREE.Vector3());
const heroOf = (values = {}, preset = 'default') =>
  new Character(Settings.preset(preset).with(values).compile());

/** Returns what `read` gives after each tick. */
const film = (model, hero, world, input, ticks, read = () => undefined) =>
  Array.from({ length: ticks }, () => {
    hero.step(world, input, dt);
    return read(model.update(hero, world, dt, 1));
  });

/** The largest angle that the tail turns about each axis in two seconds. */
function tailTurns(model, hero, world, input) {
  film(model, hero, world, input, 60);
  const turns = film(model, hero, world, input, 120, () => boneOf(model, 'Tail').rotation.clone());
  return ['x', 'y', 'z'].map((axis) => Math.max(...turns.map((turn) => Math.abs(turn[axis]))));
}

// A gait is blended with the idle below its own speed, and this walk's feet move at 2.4 m/s at most.
test('a model plays the clips that are found by name, or the ones that are chosen', async () => {
  const [model, world, hero] = [animateModel(await load()), floor(), heroOf({ 'movement.speed': 2.6 })];
  assert.deepEqual(model.warnings, []);
  assert.deepEqual(Object.keys(model.clips), ['idle', 'walk']);
  near(tailTurns(model, hero, world, {}), [tailSwing, 0, 0], 0.02);
  near(tailTurns(model, hero, world, forward), [0, tailSwing, 0], 0.05);
  model.setClips({ idle: 'Wave' });
  near(tailTurns(model, hero, world, {}), [0, 0, tailSwing], 0.02);
  model.setClips({ idle: null, walk: null });
  near(tailTurns(model, hero, world, {}), [0, 0, 0]);
  assert.throws(() => model.setClips({ idle: 'Dance' }), /no clip named "Dance"; it has Wave/);
  assert.throws(() => model.setClips({ idel: 'Wave' }), /"idel" is not one of: idle/);
});

test('a model fits the hull, faces forward and stands on a step, and the character is unchanged', async () => {
  const [model, world, hero] = [animateModel(await load()), floor(), heroOf({ 'ground.footing': 'flat' })];
  world.addBox(at(0, 0, -1), at(1, 0.15, 1));
  hero.teleport(at(0, 0.2, 0));
  const twin = hero.copy();
  film(model, hero, world, {}, 90);
  run(twin, world, {}, 90);
  assert.equal(hero.hash(), twin.hash());
  near(model.object.scale.x, 1);
  // The ankles are 8 cm above the soles, and the left is at -X.
  near([placeOf(model, 'LeftFoot').y, placeOf(model, 'RightFoot').y], [0.08, 0.23], 0.01);
});

test('a planted foot does not slide, and each footstep has its surface', async () => {
  const [model, world, hero] = [animateModel(await load()), floor(), heroOf({ 'movement.speed': 1.3 })];
  film(model, hero, world, forward, 60);
  const sole = () => boneOf(model, 'LeftFoot').localToWorld(new THREE.Vector3(0, -8, 13));
  let [steps, start] = [0, undefined];
  film(model, hero, world, forward, 240, ({ leftFoot }) => {
    if (leftFoot.touchedDown) {
      [steps, start] = [steps + 1, sole()];
      assert.deepEqual(leftFoot.surface.tags, ['grass']);
    }
    if (start && leftFoot.planted) near(sole(), start, 0.01);
  });
  assert.ok(steps >= 3 && steps <= 6, `${steps} steps in 4 s`);
});

test("a game's own mixer gives the pose, and the feet are still placed", async () => {
  const { scene, animations } = await load();
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  const [model, world, hero] = [
    animateModel(scene, { mixer }),
    floor(),
    heroOf({ 'ground.footing': 'flat' }),
  ];
  world.addBox(at(0, 0, -1), at(1, 0.15, 1));
  hero.teleport(at(0, 0.2, 0));
  near(tailTurns(model, hero, world, {}), [0, 0, tailSwing], 0.02);
  near([placeOf(model, 'LeftFoot').y, placeOf(model, 'RightFoot').y], [0.08, 0.23], 0.01);
});

test('a model that cannot be used in full says why', async () => {
  const gltf = await load();
  Object.assign(gltf.scene.getObjectByName('mixamorigLeftHand'), { name: 'Bone12', userData: {} });
  gltf.animations.push(new THREE.AnimationClip('Run', 1, []));
  assert.match(
    animateModel(gltf).warnings.join(),
    /no usable bone for the left hand.*"Run" is not used for run/,
  );
  assert.deepEqual(animateModel(gltf.scene, { bones: { Bone12: 'LeftHand' } }).warnings, []);
  assert.throws(() => animateModel(gltf, { bones: { Bone13: 'LeftHand' } }), /no bone named "Bone13"/);
  assert.throws(() => animateModel(gltf, { clip: {} }), /has no "clip"/);
  assert.throws(() => animateModel(undefined), /a loaded glTF/);
  assert.throws(() => animateModel(new THREE.Group()), /from 1 to 4096 bones/);
});

test('a faded model gets its materials back', async () => {
  const model = animateModel(await load());
  const { material } = model.object.getObjectByName('Skin');
  const states = [0.25, 1, 0.5, 0].map((fade) => {
    model.fade = fade;
    return model.object.visible && [material.opacity, material.transparent];
  });
  assert.deepEqual(states, [[0.75, true], false, [0.5, true], [1, false]]);
});

test('a rig takes plain arrays, and its copy shares the clips', () => {
  assert.deepEqual(findClips(['Wave', 'Jog_Fwd_Loop', 'Idle']), { idle: 2, run: 1 });
  const rig = new Rig([{ name: 'body', parent: -1, rest: at(0, 1, 0) }], 2);
  assert.equal(rig.missingBone, 'head');
  rig.setClip('idle', 1, [0, 3, 0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 0, 1]);
  const [copy, world, hero] = [new Rig(rig), floor(), heroOf()];
  rig.dispose();
  hero.teleport(at(4, 0, 0));
  film(copy, hero, world, {}, 5);
  near([...copy.bones()], [0, 3, 0, 0, 0, 0, 1]);
  near(copy.modelPose().position, at(4, 0, 0));
  near(copy.worldPose(0).position, at(4, 6, 0));
  assert.equal(copy.clipSpeed('walk'), 0);
  assert.throws(() => copy.update(hero, world, dt, 1, [1, 2]), /must be 7 numbers/);
  assert.throws(() => copy.setClip('walk', 1, [1, 2]), /7 numbers for each frame/);
  assert.throws(() => rig.update(hero, world, dt, 1), /disposed/);
});

test("a presenter describes the character, and takes a clip's legs", () => {
  const [presenter, world, hero] = [new Presenter(), floor(), heroOf()];
  const pose = film(presenter, hero, world, forward, 30, (each) => each).at(-1);
  assert.deepEqual([pose.state, pose.gait, pose.stance], ['locomotion', 'run', 'stand']);
  near(pose.velocity, at(0, 0, -5));
  run(hero, world, {}, 30);
  presenter.cut();
  const leg = (x) => ({ hip: at(x, 0.85, 0), ankle: at(x, 0.08, 0), sole: at(x, 0, -0.1), planted: x < 0 });
  const { leftFoot, rightFoot } = presenter.update(hero, world, dt, 1, [leg(-0.2), leg(0.2)]);
  assert.deepEqual([leftFoot.planted, rightFoot.planted], [true, false]);
  near(rightFoot.pose.position.x, 0.2);
});

test('a trajectory stops at a wall, two bones make a triangle, and an inertializer hides a switch', () => {
  const [world, hero] = [floor(), heroOf()];
  world.addBox(at(-5, 0, -4), at(5, 3, -3));
  run(hero, world, {}, 1);
  const { points } = predictTrajectory(hero, world, { count: 2, input: forward });
  near(
    points.map(({ pose }) => pose.position.z),
    [-2.5, -2.7],
  );
  assert.throws(() => predictTrajectory(hero, world, { count: 65 }), /limit is 64/);

  const limb = { root: at(0, 0, 0), joint: at(0, -5, 0), end: at(0, -10, 0), hinge: at(1, 0, 0) };
  near(solveTwoBones(limb, at(0, -8, 0), at(0, 0, -1)).joint, at(0, -4, -3));

  const blend = new Inertializer(1);
  const shown = (x, seconds) => {
    const pose = Float32Array.of(x, 0, 0, 0, 0, 0, 1);
    blend.apply(pose, seconds);
    return pose[0];
  };
  shown(1, dt);
  blend.transition(0.1);
  near([shown(0, 1e-4), shown(0, 2)], [1, 0], 0.01);
});

test('the camera places a three.js camera, stays out of a wall, and locks on', () => {
  const [world, hero] = [floor(), heroOf({ 'camera.tilt': 0, 'camera.fov': 50 })];
  world.addBox(at(2, 0, -9), at(3, 9, 9));
  const lens = new THREE.PerspectiveCamera(90, 2);
  const camera = new FollowCamera(lens);
  run(hero, world, {}, 1);
  camera.update(hero, world, dt, 1);
  near(lens.position, at(0, hero.eyeHeight, 4));
  near(lens.projectionMatrix.elements[5], 1 / Math.tan((25 * Math.PI) / 180));
  camera.update(hero, world, dt, 1, { yaw: 90 });
  near(lens.getWorldDirection(new THREE.Vector3()), at(-1, 0, 0));
  assert.ok(lens.position.x > 1.7 && lens.position.x < 2 - lens.near);
  camera.cut();
  const view = camera.update(hero, world, dt, 1, { distance: 0, lockOn: at(1, hero.eyeHeight, 0) });
  near([view.yaw, view.fade], [-90, 1], 0.1);
  assert.throws(() => camera.update(hero, world, dt, 1, { lock: at(0, 0, 0) }), /has no "lock"/);
});
