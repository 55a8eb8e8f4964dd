// The package test compiles this file in an empty project. Each expected error must occur.
import RAPIER from '@dimforge/rapier3d-compat';
import { Character, defineAbility, Settings, World, writeCompactState } from 'surefoot/full';
import { RapierWorld } from 'surefoot/rapier';

export function use(socket: WebSocket, chosen: string): unknown {
  using world = new World();
  const settings = Settings.preset('surf').with({ 'hull.radius': 0.4, 'abilities.mine.range': 3 });
  const hero = new Character(settings.with({ [chosen]: 1 }).compile());
  Settings.preset(chosen).get('abilities.jump.speed');
  Settings.preset('parkour').with({ 'abilities.glide.sink_speed': 3 });
  socket.send(hero.save());
  // @ts-expect-error There is no such preset.
  Settings.preset('surff');
  // @ts-expect-error There is no such key.
  settings.with({ 'hull.radios': 1 });
  // @ts-expect-error No built-in ability has such a key.
  settings.get('abilities.jump.sped');
  // @ts-expect-error There is no such type of event.
  hero.step(world, {}, 1).find(({ type }) => type === 'land');
  // @ts-expect-error A move is no number.
  hero.step(world, { move: 1 }, 1);
  defineAbility({
    name: 'mine',
    memory: { anchor: 'vector' },
    // @ts-expect-error The memory has no such value.
    finished: ({ memory }) => memory.anchor.x > memory.length,
  });
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  return [new RapierWorld(RAPIER, physics), new Blob([writeCompactState(hero)])];
}
