import { Color, DoubleSide, MeshLambertMaterial } from 'three';
import { noiseShader } from './noise';
import { palette } from './palette';
import { type Finish, patterns } from './themes';

const is = (pattern: Finish[0]): string => `pattern == ${String(patterns.indexOf(pattern))}`;

// A line thinner than a pixel is drawn a pixel wide and fainter, so that it does not shimmer. Slabs are 1 m square
// and courses of masonry are 0.5 m high, so every pattern but the natural ones can be measured by.
const functions = /* glsl */ `
  uniform vec3 topColour, wallColour;
  uniform int topPattern, wallPattern;
  uniform float seaLevel;
  varying vec4 vSurface;
  ${noiseShader}
  float joints(vec2 cell, vec2 pixel, vec2 width) {
    vec2 away = abs(fract(cell + 0.5) - 0.5);
    vec2 drawn = max(width, pixel);
    vec2 line = (1.0 - smoothstep(drawn * 0.5 - pixel * 0.6, drawn * 0.5 + pixel * 0.6, away)) * width / drawn;
    return max(line.x, line.y);
  }
  float shade(int pattern, vec2 at, vec2 pixel) {
    float sharp = 1.0 - smoothstep(0.08, 0.5, max(pixel.x, pixel.y));
    if (${is('grid')}) {
      float chequer = mod(floor(at.x + 1e-3) + floor(at.y + 1e-3), 2.0) - 0.5;
      return 1.0 + 0.07 * chequer * sharp - 0.3 * joints(at, pixel, vec2(0.022))
        - 0.08 * joints(at * 4.0, pixel * 4.0, vec2(0.035));
    }
    float broad = noise(at * 0.35) - 0.5;
    float fine = (noise(at * 9.0) - 0.5) * (1.0 - smoothstep(0.02, 0.12, max(pixel.x, pixel.y)));
    if (${is('plain')}) return 1.0 + 0.1 * broad;
    if (${is('grass')}) return 1.0 + 0.3 * broad + 0.16 * fine + 0.1 * sharp * (step(1.0, mod(at.y * 0.5, 2.0)) - 0.5);
    vec2 size = ${is('paving')} ? vec2(1.0) : ${is('planks')} ? vec2(3.0, 0.3) : ${is('rock')} ? vec2(2.6, 0.9) : vec2(1.0, 0.5);
    if (${is('rock')}) at += 0.5 * vec2(noise(at * 1.3), noise(at * 0.7 + 7.0));
    vec2 cell = at / size + 1e-3;
    if (!(${is('paving')})) cell.x += ${is('masonry')} ? 0.5 * floor(cell.y) : random(vec2(floor(cell.y)));
    return 1.0 + 0.17 * (random(floor(cell)) - 0.5) * sharp + 0.14 * broad + 0.06 * fine
      - 0.36 * joints(cell, pixel / size, 0.026 / size);
  }
`;

// Vertices are given at their places in the world at time 0. So joints meet across parts, and a mover carries its
// own. A pattern is projected along the axis that the face is most square to. Turf hangs over the top of a wall.
const paint = /* glsl */ `
  vec3 facing = abs(normalize(cross(dFdx(vSurface.xyz), dFdy(vSurface.xyz))));
  bool isTop = facing.y > 0.6;
  vec2 at = isTop ? vSurface.zx : facing.x > facing.z + 0.01 ? vSurface.zy : vSurface.xy;
  vec2 pixel = max(fwidth(at), 1e-5);
  if (topPattern == ${String(patterns.indexOf('grass'))}) isTop = isTop || vSurface.w < 0.1 + 0.22 * noise(at.xx * 3.0);
  diffuseColor.rgb = (isTop ? topColour : wallColour) * shade(isTop ? topPattern : wallPattern, at, pixel);
  if (!isTop) diffuseColor.rgb *= mix(0.55, 1.0, smoothstep(0.2, 1.4, vSurface.y - seaLevel));
`;

/** A matt surface. Its geometry needs the attribute `depth`: how far each vertex is below the top of its part. */
export function surfaceMaterial(top: Finish, wall: Finish, seaLevel = -1e9): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    emissive: palette.sheen,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  material.onBeforeCompile = (shader): void => {
    Object.assign(shader.uniforms, {
      topPattern: { value: patterns.indexOf(top[0]) },
      topColour: { value: new Color(top[1]) },
      wallPattern: { value: patterns.indexOf(wall[0]) },
      wallColour: { value: new Color(wall[1]) },
      seaLevel: { value: seaLevel },
    });
    shader.vertexShader = shader.vertexShader
      .replace('#include <common>', '#include <common>\nattribute float depth;\nvarying vec4 vSurface;')
      .replace('#include <begin_vertex>', '#include <begin_vertex>\nvSurface = vec4(position, depth);');
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <common>', `#include <common>\n${functions}`)
      .replace('#include <color_fragment>', `#include <color_fragment>\n${paint}`);
  };
  return material;
}
