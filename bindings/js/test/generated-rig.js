// A rigged .glb in the style of a Mixamo export: in centimetres under a scaled armature, facing +Z.

/** The tail is no part of a humanoid, so only a clip moves it. It turns up to this far (radians). */
export const tailSwing = 0.5;

function skeleton() {
  /** @type {[name: string, parent: string | undefined, translation: number[]][]} */
  const joints = [
    ['Hips', undefined, [0, 93, 0]],
    ['Spine', 'Hips', [0, 20, 0]],
    ['Head', 'Spine', [0, 42.7, 0]],
    ['Tail', 'Hips', [0, 0, -10]],
  ];
  for (const [side, sign] of Object.entries({ Left: 1, Right: -1 })) {
    joints.push(
      [`${side}Arm`, 'Spine', [20 * sign, 28, 0]],
      [`${side}ForeArm`, `${side}Arm`, [28 * sign, 0, 0]],
      [`${side}Hand`, `${side}ForeArm`, [26 * sign, 0, 0]],
      [`${side}UpLeg`, 'Hips', [10 * sign, 0, 0]],
      [`${side}Leg`, `${side}UpLeg`, [0, -43, 0]],
      [`${side}Foot`, `${side}Leg`, [0, -42, 0]],
    );
  }
  return joints;
}

/** @typedef {[number, (phase: number) => number]} Track An axis, and the angle about it in a one-second loop. */

/** @type {(offset: number) => Track} */
const stride = (offset) => [0, (phase) => 0.45 * Math.sin(phase + offset)];
/** @type {(offset: number) => Track} */
const knee = (offset) => [0, (phase) => Math.max(0, -Math.cos(phase + offset))];
/** @type {(axis: number) => Track} */
const wag = (axis) => [axis, (phase) => tailSwing * Math.sin(phase)];
/** @type {Record<string, Track>} */
const armsDown = { LeftArm: [2, () => -1.3], RightArm: [2, () => 1.3] };
/** @type {Record<string, Record<string, Track>>} */
const clips = {
  Wave: { Tail: wag(2) },
  'Armature|Idle_Loop': { ...armsDown, Tail: wag(0) },
  Walking: {
    ...armsDown,
    Tail: wag(1),
    LeftUpLeg: stride(0),
    RightUpLeg: stride(Math.PI),
    LeftLeg: knee(0),
    RightLeg: knee(Math.PI),
  },
};

/** @param {object} json @param {Buffer} numbers */
function glbOf(json, numbers) {
  const text = JSON.stringify({ ...json, buffers: [{ byteLength: numbers.length }] });
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  /** @param {number[]} values */
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + padded.length + numbers.length, padded.length, 0x4e4f534a);
  return Buffer.concat([header, padded, words(numbers.length, 0x004e4942), numbers]);
}

export function generatedRig() {
  /** @type {[Buffer[], object[], object[]]} */
  const [parts, accessors, bufferViews] = [[], [], []];
  /** @type {(array: Float32Array | Uint8Array, type: 'SCALAR' | 'VEC3' | 'VEC4', more?: object) => number} */
  const accessor = (array, type, more = {}) => {
    const byteOffset = parts.reduce((sum, part) => sum + part.length, 0);
    parts.push(Buffer.from(array.buffer));
    const bufferView = bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength }) - 1;
    const count = array.length / { SCALAR: 1, VEC3: 3, VEC4: 4 }[type];
    const componentType = array instanceof Float32Array ? 5126 : 5121;
    return accessors.push({ bufferView, componentType, count, type, ...more }) - 1;
  };
  const joints = skeleton();
  /** @param {string} name */
  const indexOf = (name) => joints.findIndex(([own]) => own === name);
  /** @type {object[]} */
  const nodes = joints.map(([name, , translation]) => {
    const children = joints.flatMap(([, parent], i) => (parent === name ? [i] : []));
    return { name: `mixamorig:${name}`, translation, ...(children.length > 0 && { children }) };
  });
  nodes.push(
    { name: 'Armature', scale: [0.01, 0.01, 0.01], children: [0] },
    { name: 'Skin', mesh: 0, skin: 0 },
  );
  const attributes = {
    POSITION: accessor(Float32Array.of(-20, 0, 0, 20, 0, 0, 0, 60, 0), 'VEC3', {
      min: [-20, 0, 0],
      max: [20, 60, 0],
    }),
    JOINTS_0: accessor(new Uint8Array(12), 'VEC4'),
    WEIGHTS_0: accessor(
      Float32Array.from({ length: 12 }, (_, i) => Number(i % 4 === 0)),
      'VEC4',
    ),
  };
  const times = Array.from({ length: 25 }, (_, i) => i / 24);
  const input = accessor(Float32Array.from(times), 'SCALAR', { min: [0], max: [1] });
  /** @param {Track} track */
  const rotations = ([axis, angleAt]) =>
    times.flatMap((time) => {
      const half = angleAt(2 * Math.PI * time) / 2;
      return [...[0, 1, 2].map((i) => (i === axis ? Math.sin(half) : 0)), Math.cos(half)];
    });
  const animations = Object.entries(clips).map(([name, tracks]) => ({
    name,
    samplers: Object.values(tracks).map((track) => ({
      input,
      output: accessor(Float32Array.from(rotations(track)), 'VEC4'),
    })),
    channels: Object.keys(tracks).map((joint, sampler) => ({
      sampler,
      target: { node: indexOf(joint), path: 'rotation' },
    })),
  }));
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [joints.length, joints.length + 1] }],
    meshes: [{ primitives: [{ attributes }] }],
    skins: [{ joints: joints.map((_, i) => i) }],
    ...{ nodes, animations, accessors, bufferViews },
  };
  return glbOf(json, Buffer.concat(parts));
}
