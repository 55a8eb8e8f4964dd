/** Value noise from 0 to 1, for shaders. */
export const noiseShader = /* glsl */ `
  float random(vec2 p) {
    vec3 q = fract(p.xyx * 0.1031);
    q += dot(q, q.yzx + 33.33);
    return fract((q.x + q.y) * q.z);
  }
  float noise(vec2 p) {
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(i), random(i + vec2(1, 0)), f.x), mix(random(i + vec2(0, 1)), random(i + 1.0), f.x), f.y);
  }
`;

/** A number from 0 to 1 that depends only on the arguments, so that a place or a moment always looks the same. */
export function scatter(a: number, b = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7 + 1) * 43758.5453;
  return wave - Math.floor(wave);
}

/** A sequence of such numbers, each in the range that is asked for. */
export function dice(seed: number): (low?: number, high?: number) => number {
  let thrown = 0;
  return (low = 0, high = 1) => low + (high - low) * scatter(seed, thrown++);
}
export type Dice = ReturnType<typeof dice>;
