// What the client and the server must agree on.
import { Settings, World } from 'surefoot/full';
import { grapple } from './grapple.js';

export const dt = 1 / 60;

export function createGame() {
  const world = new World();
  world.addBox({ x: -30, y: -1, z: -30 }, { x: 30, y: 0, z: 30 });
  world.addBox({ x: -10, y: 0, z: -21 }, { x: 10, y: 15, z: -20 });
  const blueprint = Settings.preset()
    .withKind(grapple)
    .with({
      'abilities.grapple.inputs': ['grapple'],
      'abilities.grapple.priority': 60,
      'motor.respawn': true,
    })
    .compile();
  return { world, blueprint };
}
