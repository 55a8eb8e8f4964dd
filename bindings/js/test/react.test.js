import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { CuboidCollider, Physics, RigidBody } from '@react-three/rapier';
import renderer from '@react-three/test-renderer';
import { createElement as h, createRef, StrictMode, Suspense } from 'react';
import { CharacterController } from 'surefoot/react';
import { at, dt, forward, near } from './support.js';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

test('the component walks on Rapier colliders, draws its model, takes new settings and unmounts', async () => {
  const [ref, events] = [createRef(), []];
  const game = (speed) =>
    h(
      StrictMode,
      null,
      h(
        Suspense,
        null,
        h(
          Physics,
          null,
          h(CuboidCollider, { args: [50, 1, 50], position: [0, -1, 0] }),
          h(
            RigidBody,
            { type: 'fixed', userData: { surefoot: { zone: 'goal' } } },
            h(CuboidCollider, { args: [5, 1, 0.5], position: [0, 1, -3], sensor: true }),
          ),
          speed &&
            h(
              CharacterController,
              {
                ref,
                preset: 'default',
                position: [1, 0, 0],
                settings: { 'movement.speed': speed },
                input: () => forward,
                onEvent: (event) => events.push(event),
              },
              h('mesh', { name: 'model' }),
            ),
        ),
      ),
    );
  const root = await renderer.create(game(4));
  for (let wait = 0; wait < 3000 && !ref.current; wait++) await renderer.act(() => setTimeout(10));
  const { character, proxy } = ref.current;
  await root.advanceFrames(60, dt);
  near(character.position, at(1, 0, -4 * character.time));
  near(character.time, 1, 1.1 * dt);
  near(
    root.scene.findByProps({ name: 'model' }).instance.parent.position.toArray(),
    character.position,
    4.1 * dt,
  );
  assert.equal(events.find(({ type }) => type === 'trigger_entered').name, 'goal');

  await root.update(game(2));
  await root.advanceFrames(30, dt);
  assert.equal(ref.current.character, character);
  near(character.velocity, at(0, 0, -2));
  await root.update(game(undefined));
  assert.equal(proxy.body.isValid(), false);
  await root.update(game(2));
  await root.unmount();
});
