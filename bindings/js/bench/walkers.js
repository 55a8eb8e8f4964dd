// The same wandering capsules in Surefoot, Jolt.js and Rapier. Each maker returns a function that runs one tick of
// all of them, and one that gives their feet.
import { Character, Crowd, Settings, World } from 'surefoot';

export const dt = 1 / 60;
const [radius, height, speed, gravity, jumpSpeed, stepHeight] = [0.3, 1.8, 5, 20, 7, 0.3];

/** Each walker turns every second or so, and sometimes jumps. */
const yawOf = (walker, tick) => (walker * 97 + ((tick + walker * 13) >> 6) * 139) % 360;
const jumps = (walker, tick) => (tick + walker * 31) % 240 < 2;
const sines = Float64Array.from({ length: 450 }, (_, degrees) => Math.sin((degrees * Math.PI) / 180));

function surefootScene({ vertices }, more = {}) {
  const world = new World();
  world.addMesh(vertices);
  const settings = { 'abilities.jump.speed': jumpSpeed, 'motor.gravity': gravity, ...more };
  return [world, Settings.preset().with(settings).compile()];
}

/** `step` and `position`, which return new objects. */
export function surefootPlain(level) {
  const [world, blueprint] = surefootScene(level);
  const heroes = level.starts.map((start) => new Character(blueprint, start));
  const feet = [...level.starts];
  const [down, up] = [['jump'], []];
  const input = { move: { forward: 1 }, yaw: 0, buttons: up };
  const run = (tick) => {
    for (let i = 0; i < heroes.length; i++) {
      input.yaw = yawOf(i, tick);
      input.buttons = jumps(i, tick) ? down : up;
      heroes[i].step(world, input, dt);
      feet[i] = heroes[i].position;
    }
  };
  return { run, feet: () => feet };
}

/** `tick` and `getPosition`, which make no objects. */
export function surefootInPlace(level) {
  const [world, blueprint] = surefootScene(level);
  const heroes = level.starts.map((start) => new Character(blueprint, start));
  const feet = level.starts.map(({ x, y, z }) => ({ x, y, z }));
  const input = { move: { forward: 1 }, yaw: 0, buttons: { jump: false } };
  const run = (tick) => {
    for (let i = 0; i < heroes.length; i++) {
      input.yaw = yawOf(i, tick);
      input.buttons.jump = jumps(i, tick);
      heroes[i].tick(world, input, dt);
      heroes[i].getPosition(feet[i]);
    }
  };
  return { run, feet: () => feet };
}

/** A crowd with typed arrays. Unless they are `blocking`, its members are on a layer that is not solid. */
export function surefootCrowd(level, blocking = true) {
  const [world, blueprint] = surefootScene(level, blocking ? {} : { 'motor.solid_layers': ['default'] });
  const crowd = new Crowd();
  const ids = level.starts.map((start) =>
    crowd.add(blueprint, start, 0, blocking ? {} : { layer: 'walkers' }),
  );
  const [inputs, poses, buttons] = [
    new Float32Array(4 * ids.length),
    new Float32Array(7 * ids.length),
    ['jump'],
  ];
  const run = (tick) => {
    for (let i = 0; i < ids.length; i++) {
      inputs[4 * i + 1] = 1;
      inputs[4 * i + 2] = yawOf(i, tick);
      inputs[4 * i + 3] = jumps(i, tick) ? 1 : 0;
    }
    crowd.setInputs(inputs, buttons);
    crowd.step(world, dt);
    crowd.poses(1, poses);
  };
  return { run, feet: () => ids.map((id) => crowd.character(id).position) };
}

function joltScene(Jolt, vertices) {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(0, 1);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [0, 1]) layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  const jolt = new Jolt.JoltInterface(settings);
  const triangles = new Jolt.TriangleList();
  triangles.resize(vertices.length / 9);
  for (let i = 0; i < vertices.length / 3; i++) {
    const corner = triangles.at(Math.floor(i / 3)).get_mV(i % 3);
    [corner.x, corner.y, corner.z] = vertices.slice(3 * i, 3 * i + 3);
  }
  const shape = new Jolt.MeshShapeSettings(triangles).Create().Get();
  const body = new Jolt.BodyCreationSettings(
    shape,
    new Jolt.RVec3(0, 0, 0),
    Jolt.Quat.prototype.sIdentity(),
    Jolt.EMotionType_Static,
    0,
  );
  jolt.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  jolt.GetPhysicsSystem().OptimizeBroadPhase();
  return jolt;
}

/** `CharacterVirtual.ExtendedUpdate`, with every object made once. With `blocking`, the walkers collide. */
export async function joltWalkers(level, blocking = false) {
  const Jolt = await (await import('jolt-physics')).default();
  const jolt = joltScene(Jolt, level.vertices);
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(height / 2 - radius, radius);
  settings.mShapeOffset = new Jolt.Vec3(0, height / 2, 0);
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius);
  const heroes = level.starts.map(
    ({ x, y, z }) =>
      new Jolt.CharacterVirtual(
        settings,
        new Jolt.RVec3(x, y, z),
        Jolt.Quat.prototype.sIdentity(),
        jolt.GetPhysicsSystem(),
      ),
  );
  if (blocking) {
    const others = new Jolt.CharacterVsCharacterCollisionSimple();
    for (const hero of heroes) {
      others.Add(hero);
      hero.SetCharacterVsCharacterCollision(others);
    }
  }
  const update = new Jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new Jolt.Vec3(0, stepHeight, 0);
  const broad = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), 1);
  const narrow = new Jolt.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), 1);
  const [bodies, shapes, memory] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), jolt.GetTempAllocator()];
  const [velocity, down] = [new Jolt.Vec3(), new Jolt.Vec3(0, -gravity, 0)];
  const feet = level.starts.map(({ x, y, z }) => ({ x, y, z }));
  const run = (tick) => {
    for (let i = 0; i < heroes.length; i++) {
      const hero = heroes[i];
      const yaw = yawOf(i, tick);
      let rise = jumps(i, tick) ? jumpSpeed : 0;
      if (hero.GetGroundState() !== Jolt.EGroundState_OnGround) rise = hero.GetLinearVelocity().GetY();
      velocity.Set(-speed * sines[yaw], rise - gravity * dt, -speed * sines[yaw + 90]);
      hero.SetLinearVelocity(velocity);
      hero.ExtendedUpdate(dt, down, update, broad, narrow, bodies, shapes, memory);
      const position = hero.GetPosition();
      feet[i].x = position.GetX();
      feet[i].y = position.GetY();
      feet[i].z = position.GetZ();
    }
  };
  return { run, feet: () => feet };
}

/** `KinematicCharacterController`. The walkers pass through each other, and Rapier's own step is not counted. */
export async function rapierWalkers(level) {
  const { default: RAPIER } = await import('@dimforge/rapier3d-compat');
  await RAPIER.init();
  const physics = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
  const indices = new Uint32Array(level.vertices.length / 3).map((_, i) => i);
  physics.createCollider(RAPIER.ColliderDesc.trimesh(level.vertices, indices).setCollisionGroups(0x0001ffff));
  const heroes = level.starts.map(({ x, y, z }) => {
    const capsule = RAPIER.ColliderDesc.capsule(height / 2 - radius, radius).setCollisionGroups(0x00020001);
    const centre = { x, y: y + height / 2 + 0.02, z };
    return {
      centre,
      collider: physics.createCollider(capsule.setTranslation(x, centre.y, z)),
      rise: 0,
      grounded: false,
    };
  });
  physics.step();
  const controller = physics.createCharacterController(0.01);
  controller.enableAutostep(stepHeight, 0.1, false);
  controller.enableSnapToGround(stepHeight);
  const move = { x: 0, y: 0, z: 0 };
  const run = (tick) => {
    heroes.forEach((hero, i) => {
      const yaw = yawOf(i, tick);
      if (hero.grounded) hero.rise = jumps(i, tick) ? jumpSpeed : 0;
      hero.rise -= gravity * dt;
      move.x = -speed * sines[yaw] * dt;
      move.y = hero.rise * dt;
      move.z = -speed * sines[yaw + 90] * dt;
      controller.computeColliderMovement(hero.collider, move, undefined, 0x00020001);
      const moved = controller.computedMovement();
      hero.grounded = controller.computedGrounded();
      hero.centre.x += moved.x;
      hero.centre.y += moved.y;
      hero.centre.z += moved.z;
      hero.collider.setTranslation(hero.centre);
    });
  };
  return { run, feet: () => heroes.map(({ centre }) => ({ ...centre, y: centre.y - height / 2 })) };
}
