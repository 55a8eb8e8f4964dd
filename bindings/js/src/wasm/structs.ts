// The structs of the C API, member for member. Its layouts only ever grow at their ends.
import type { Vec3 } from '../types.js';
import { call } from './call.js';
import {
  array,
  bool,
  chars,
  choice,
  type Codec,
  f64,
  i32,
  mapped,
  spelt,
  struct,
  text,
  u32,
} from './codec.js';

const hashes = new Map<string, number>();
const spellings = new Map<number, string>([[0, '']]);

/** The library keeps only a name's hash, so its spelling is remembered here. */
export function nameOf(spelling: string): number {
  let hash = hashes.get(spelling);
  if (hash === undefined) {
    hash = call('sf_name_of', spelling) >>> 0;
    hashes.set(spelling, hash);
    spellings.set(hash, spelling);
  }
  return hash;
}

export const spellingOf = (hash: number): string => spellings.get(hash) ?? '';

export const name = mapped(u32, spellingOf, nameOf);
export const names = (what: string, length = 8): Codec<readonly string[]> =>
  mapped(
    array(name, length, what),
    (all): readonly string[] => all.filter(Boolean),
    (all) => all,
  );

export const noCollider = 0xffffffff;
const colliderId = mapped(u32, (id) => (id === noCollider ? undefined : id));

/** Other structs take a missing member as zero. For a vector, that would hide a mistake such as [x, y, z]. */
export const vec3 = mapped(
  struct({ x: f64, y: f64, z: f64 }),
  (value): Vec3 => value,
  (value) => {
    if (typeof value.x === 'number' && typeof value.y === 'number' && typeof value.z === 'number')
      return value;
    throw new TypeError(`a vector must be { x, y, z }, not ${JSON.stringify(value)}`);
  },
);
export const quat = struct({ x: f64, y: f64, z: f64, w: f64 });
export const pose = struct({ position: vec3, rotation: quat });
export const bounds = struct({ min: vec3, max: vec3 });
export const hull = struct({ shape: choice(['capsule', 'sphere', 'box']), _: i32, radius: f64, height: f64 });

export const collider = struct({
  _size: u32,
  id: u32,
  position: vec3,
  rotation: quat,
  _previous: pose,
  flags: u32,
  layer: name,
  tags: names('tags'),
  zone: name,
  _: u32,
  zoneVector: vec3,
  friction: f64,
  conveyor: vec3,
});

export const filter = struct({
  _size: u32,
  ignoredCount: u32,
  ignored: array(u32, 8, 'ignored colliders'),
  layers: names('layers'),
  frame: quat,
});

const surface = struct({
  collider: colliderId,
  triangle: u32,
  material: u32,
  layer: name,
  tags: names('tags'),
});

export const hit = struct({
  _size: u32,
  found: bool,
  fraction: f64,
  depth: f64,
  point: vec3,
  normal: vec3,
  faceNormal: vec3,
  surface,
});

export const ground = struct({
  _size: u32,
  found: bool,
  walkable: bool,
  grounded: bool,
  normal: vec3,
  point: vec3,
  distance: f64,
  friction: f64,
  surface,
});

export const move = struct({
  _size: u32,
  flags: u32,
  position: vec3,
  stepped: f64,
  grounded: bool,
  contactCount: u32,
  contacts: array(struct({ point: vec3, normal: vec3, collider: colliderId, _: u32 }), 6, 'contacts'),
});

export const body = struct({
  _size: u32,
  grounded: bool,
  position: vec3,
  velocity: vec3,
  groundVelocity: vec3,
  up: vec3,
  rotation: quat,
  yaw: f64,
  viewYaw: f64,
  pitch: f64,
  time: f64,
  eyeHeight: f64,
  stepOffset: f64,
  stamina: f64,
  hull,
  abilities: u32,
  overlays: u32,
  refused: u32,
  solid: bool,
  invulnerable: bool,
  hasHit: bool,
  hasAim: bool,
  _: u32,
  hit: vec3,
  aim: vec3,
  moreAbilities: u32,
  moreRefused: u32,
});

export const animator = struct({
  _size: u32,
  moving: bool,
  forward: f64,
  sideways: f64,
  speed: f64,
  yaw: f64,
  pitch: f64,
  height: f64,
  abilityFloatData: f64,
  abilityIndex: i32,
  abilityIntData: i32,
  abilityChanged: bool,
  state: i32,
  enterStatus: i32,
  _: u32,
});

export const event = struct({
  _size: u32,
  type: spelt('sf_event_type_name'),
  value: f64,
  name: u32,
  collider: colliderId,
  other: colliderId,
  _: u32,
});

export const refusal = struct({
  _size: u32,
  reason: spelt('sf_reason_name'),
  collider: colliderId,
  sentence: chars(244),
});

export const debugShape = struct({
  _size: u32,
  form: choice(['line', 'point', 'hull']),
  colour: choice(['white', 'green', 'red', 'yellow', 'magenta', 'orange', 'blue']),
  hit: bool,
  from: vec3,
  to: vec3,
  hull,
  label: text,
});
