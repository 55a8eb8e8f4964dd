import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { Character, init, presets, Settings } from 'surefoot';
import { RapierWorld } from 'surefoot/rapier';
import { at, dt, forward, near } from './support.js';

await Promise.all([init(), RAPIER.init()]);
const { ColliderDesc, RigidBodyDesc } = RAPIER;

function game({ preset = 'default', feet = at(0, 0, 0), ...options } = {}) {
  const physics = new RAPIER.World(at(0, -9.81, 0));
  physics.createCollider(ColliderDesc.cuboid(90, 1, 90).setTranslation(0, -1, 0));
  const world = new RapierWorld(RAPIER, physics, options);
  const hero = new Character(Settings.preset(preset).compile(), feet);
  const proxy = world.addProxy(hero);
  const add = (body, shape) => physics.createCollider(shape, physics.createRigidBody(body));
  const run = (input, ticks, each) =>
    Array.from({ length: ticks }, () => {
      physics.step();
      world.update();
      const events = hero.step(world, input, dt);
      world.push(hero, dt);
      proxy.follow();
      return each?.() ?? events;
    }).flat();
  return { physics, world, hero, proxy, add, run };
}

const spike = Float32Array.of(-2, 0, -2, 2, 0, -2, 0, 0.5, 2, 0, 2, 0);
const upright = { x: 0, y: 0, z: 0, w: 1 };
/** Round edges and cones are faceted, so they have a wider tolerance. */
const shapes = {
  ball: [() => ColliderDesc.ball(1.5)],
  cuboid: [() => ColliderDesc.cuboid(1, 2, 1.5)],
  capsule: [() => ColliderDesc.capsule(1, 1.2)],
  cylinder: [() => ColliderDesc.cylinder(1, 1.5)],
  cone: [() => ColliderDesc.cone(1, 2.5), 0.02],
  hull: [() => ColliderDesc.convexHull(spike)],
  mesh: [() => ColliderDesc.trimesh(spike, Uint32Array.of(0, 2, 1, 0, 2, 3))],
  triangle: [() => ColliderDesc.triangle(at(-3, 0, -3), at(0, 1, 3), at(3, 0, -3))],
  field: [
    () =>
      ColliderDesc.heightfield(
        2,
        3,
        Float32Array.from({ length: 12 }, (_, i) => (i * i) % 5),
        at(4, 0.3, 3),
      ),
  ],
  roundCuboid: [() => ColliderDesc.roundCuboid(1, 1, 1, 0.2), 0.03],
  roundCylinder: [() => ColliderDesc.roundCylinder(1, 1.5, 0.2), 0.03],
  halfSpace: [() => new ColliderDesc(new RAPIER.HalfSpace(at(0.6, 0.8, 0)))],
  voxels: [() => ColliderDesc.voxels(Int32Array.of(0, 0, 0, -1, 0, 0, -1, 1, -1, 0, 0, -1), at(2, 1, 1.5))],
  compound: [
    () =>
      new ColliderDesc(
        new RAPIER.Compound(
          [new RAPIER.Ball(1), new RAPIER.Cuboid(2, 0.2, 2)],
          [at(0.5, 1, 0), at(0, -1, 0)],
          [upright, upright],
        ),
      ),
  ],
};

for (const [name, [make, tolerance = 0.002]] of Object.entries(shapes)) {
  test(`a ${name} is where Rapier's own rays find it`, () => {
    const physics = new RAPIER.World(at(0, 0, 0));
    const collider = physics.createCollider(
      make()
        .setTranslation(0.1, 1, 0)
        .setRotation({ x: 0.1, y: 0.3, z: 0, w: Math.sqrt(0.9) }),
    );
    const world = new RapierWorld(RAPIER, physics);
    for (const [x, z] of [
      [0.3, 0.2],
      [-0.4, 0.3],
      [0.5, -0.6],
      [-0.3, -0.5],
    ]) {
      const hit = world.ray(at(x, 10, z), at(0, -20, 0));
      near(
        hit.point.y,
        10 - collider.castRay(new RAPIER.Ray(at(x, 10, z), at(0, -1, 0)), 20, true),
        tolerance,
      );
      assert.equal(world.rapierCollider(hit.surface.collider), collider);
    }
  });
}

for (const preset of presets()) {
  test(`${preset} pushes a crate at a steady speed`, () => {
    const { add, run } = game({ preset });
    const crate = add(
      RigidBodyDesc.dynamic().setTranslation(0, 0.75, -2),
      ColliderDesc.cuboid(0.75, 0.75, 0.75).setMass(20),
    ).parent();
    run(forward, 120);
    const speeds = run(forward, 120, () => -crate.linvel().z);
    const [slowest, fastest] = [Math.min(...speeds), Math.max(...speeds)];
    assert.ok(slowest > 2 && fastest - slowest < 0.1 * fastest, `from ${slowest} to ${fastest} m/s`);
  });
}

test('500 N cannot push a tonne, and a weight of 80 kg tips a seesaw', () => {
  const heavy = game();
  const block = heavy.add(
    RigidBodyDesc.dynamic().setTranslation(0, 1, -2),
    ColliderDesc.cuboid(1, 1, 1).setMass(1000),
  );
  heavy.run(forward, 120);
  near(block.translation().z, -2, 0.02);
  const { add, run, hero } = game({ feet: at(2, 0.6, 0) });
  add(
    RigidBodyDesc.dynamic().setTranslation(0, 0.5, 0).lockTranslations(),
    ColliderDesc.cuboid(3, 0.1, 1).setMass(100),
  );
  run({}, 120);
  assert.ok(hero.grounded && hero.position.y < 0.4, `the feet are at ${hero.position.y}`);
});

test('a character rides a kinematic body, and falls when that is removed', () => {
  const { physics, world, add, run, hero } = game({ feet: at(0, 2.1, 0) });
  const lift = add(
    RigidBodyDesc.kinematicVelocityBased().setTranslation(0, 2, 0),
    ColliderDesc.cuboid(1, 0.1, 1),
  ).parent();
  run({}, 2);
  lift.setLinvel(at(2, 1, 0), true);
  run({}, 60);
  near(hero.position, at(2, 3.1, 0));
  lift.setLinvel(at(0, 0, 0), true);
  lift.setTranslation(at(20, 3, 0), true);
  world.markTeleport(lift);
  run({}, 2);
  physics.removeRigidBody(lift);
  run({}, 60);
  near(hero.position, at(20, 0, 0));
});

test('sensors, groups, descriptions and changes of shape are followed', () => {
  const describe = (collider) => (collider.isSensor() ? { zone: 'goal' } : undefined);
  const { physics, world, run, hero, proxy } = game({ groups: 0x00010001, describe });
  const wall = (z) => ColliderDesc.cuboid(5, 2, 0.5).setTranslation(0, 2, z);
  physics.createCollider(wall(-2).setCollisionGroups(0x0002ffff));
  const [solid, sensor] = [
    physics.createCollider(wall(-5)),
    physics.createCollider(wall(-4).setSensor(true)),
  ];
  const entered = run(forward, 90).find(({ type }) => type === 'trigger_entered');
  assert.equal(world.rapierCollider(entered.collider), sensor);
  assert.ok(hero.inZone('goal') && physics.intersectionPair(sensor, proxy.collider));
  near(hero.position.z, -4.2);
  solid.setHalfExtents(at(5, 2, 0.1));
  world.refresh(solid);
  run(forward, 30);
  near(hero.position.z, -4.6);
  solid.setEnabled(false);
  run(forward, 12);
  near(hero.position.z, -5.6);
});

test('the proxy is 5 cm smaller than the hull, crouches with it, and can be removed', () => {
  const { physics, run, hero, proxy } = game();
  const top = () => 5 - physics.castRay(new RAPIER.Ray(at(0, 5, 0), at(0, -1, 0)), 9, true).timeOfImpact;
  run({}, 3);
  near(top(), 1.75);
  run({ buttons: ['crouch'] }, 30);
  assert.ok(hero.hull.height < 1.7);
  near(top(), hero.hull.height - 0.05);
  proxy.dispose();
  physics.step();
  near(top(), 0);
});

test('a shape with no thickness is a floor', () => {
  const square = Float32Array.of(-2, 0, -2, 2, 0, -2, 2, 0, 2, -2, 0, 2);
  for (const shape of [
    ColliderDesc.cuboid(2, 0, 2),
    ColliderDesc.cylinder(0, 2),
    ColliderDesc.cone(0, 2),
    ColliderDesc.convexHull(square),
  ]) {
    const { physics, hero, run } = game({ feet: at(0, 4, 0) });
    physics.createCollider(shape.setTranslation(0, 3, 0));
    physics.createCollider(ColliderDesc.ball(0).setTranslation(9, 9, 9));
    physics.createCollider(ColliderDesc.capsule(1, 0).setTranslation(9, 9, 9));
    run({}, 60);
    near(hero.position, at(0, 3, 0));
  }
});

test("a proxy can be disposed of after Rapier's world is freed", () => {
  const { physics, proxy } = game();
  physics.free();
  assert.doesNotThrow(() => proxy.dispose());
});

test("a mirrored collider can be removed only in Rapier's world", () => {
  const { physics, world } = game();
  const [id] = world.ids();
  assert.throws(() => world.remove(id), /mirrors one of Rapier's/);
  world.remove(world.addBox(at(0, 0, 0), at(1, 1, 1)));
  physics.removeCollider(world.rapierCollider(id), true);
  world.update();
  assert.deepEqual(world.ids(), []);
});
