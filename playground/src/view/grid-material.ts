import { type ColorRepresentation, DoubleSide, MeshStandardMaterial } from 'three';

/**
 * Vertices are given at their places in the world at time 0. So lines meet across parts, and a
 * mover carries its own. The grid is projected along the axis that the face is most square to.
 */
const gridShader = /* glsl */ `
  vec3 facing = abs(normalize(cross(dFdx(vGrid), dFdy(vGrid))));
  vec2 cell = facing.y > 0.5 ? vGrid.xz : facing.x > facing.z + 0.01 ? vGrid.zy : vGrid.xy;
  vec2 pixel = max(fwidth(cell), 1e-5);
  float sharp = 1.0 - smoothstep(0.08, 0.5, max(pixel.x, pixel.y));
  float chequer = mod(floor(cell.x + 1e-3) + floor(cell.y + 1e-3), 2.0) - 0.5;
  diffuseColor.rgb *= 1.0 + 0.07 * chequer * sharp;
  diffuseColor.rgb *= 1.0 - 0.3 * gridLines(cell, pixel, 0.022) - 0.08 * gridLines(cell * 4.0, pixel * 4.0, 0.035);
`;

// A line thinner than a pixel is drawn a pixel wide and fainter, so that it does not shimmer.
const lineFunction = /* glsl */ `
  varying vec3 vGrid;
  float gridLines(vec2 cell, vec2 pixel, float width) {
    vec2 away = abs(fract(cell + 0.5) - 0.5);
    vec2 drawn = max(vec2(width), pixel);
    vec2 line = (1.0 - smoothstep(drawn * 0.5 - pixel * 0.6, drawn * 0.5 + pixel * 0.6, away)) * width / drawn;
    return max(line.x, line.y);
  }
`;

/** A matt surface with a metre grid and fainter quarter-metre lines. */
export function gridMaterial(color: ColorRepresentation): MeshStandardMaterial {
  const material = new MeshStandardMaterial({
    color,
    roughness: 0.9,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  material.onBeforeCompile = (shader): void => {
    shader.vertexShader = shader.vertexShader
      .replace('#include <common>', '#include <common>\nvarying vec3 vGrid;')
      .replace('#include <begin_vertex>', '#include <begin_vertex>\nvGrid = position;');
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <common>', `#include <common>\n${lineFunction}`)
      .replace('#include <color_fragment>', `#include <color_fragment>\n${gridShader}`);
  };
  return material;
}
