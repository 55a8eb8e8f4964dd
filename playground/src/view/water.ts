import { Color, DoubleSide, ShaderMaterial, Vector4 } from 'three';
import { haze, skyShader, skyUniforms } from './sky';
import type { Liquid } from './themes';

/** The rings that spread on any water: x, z, the age (s) and the strength. One of no strength is not drawn. */
export const ripples = Array.from({ length: 8 }, () => new Vector4());

/** A ship that sails toward -Z: the x and z of its middle, and half its width and length. No width is no ship. */
export const wake = new Vector4();

const fragmentShader = /* glsl */ `
  ${skyShader}
  uniform vec3 deep, shallow;
  uniform vec4 ripples[${String(ripples.length)}];
  uniform vec4 wake;
  uniform float opacity;
  uniform bool isLava;
  varying vec3 place;

  float waves(vec2 p) {
    return noise(p * vec2(0.5, 0.9) + time * vec2(0.25, 0.5)) + 0.45 * noise(p * vec2(2.1, 1.6) - time * vec2(0.9, 0.4));
  }

  void main() {
    vec3 way = normalize(place - cameraPosition);
    float range = distance(place, cameraPosition);
    float height = waves(place.xz);
    vec2 slope = vec2(waves(place.xz + vec2(0.1, 0.0)), waves(place.xz + vec2(0.0, 0.1))) - height;
    slope *= 1.6 / (1.0 + range * 0.02);
    float foam = 0.0;
    for (int i = 0; i < ${String(ripples.length)}; i++) {
      vec4 ring = ripples[i];
      if (ring.w <= 0.0) break;
      vec2 away = place.xz - ring.xy;
      float past = length(away) - 0.3 - 1.3 * ring.z;
      float swell = ring.w * exp(-9.0 * past * past - 1.8 * ring.z);
      slope += 0.5 * swell * sin(16.0 * past) * normalize(away + 1e-4);
      foam += swell * smoothstep(0.2, 1.0, cos(16.0 * past));
    }
    if (wake.z > 0.0) {
      vec2 from = (place.xz - wake.xy) / wake.zw;
      float width = sqrt(max(0.0, min(from.y + 1.0, 0.8))) + 0.3 * max(from.y + 0.5, 0.0);
      float churn = smoothstep(-0.25, 0.1, width - abs(from.x)) * smoothstep(-1.1, -0.9, from.y) * (1.0 - smoothstep(0.0, 6.0, from.y));
      foam += churn * (0.08 + 0.6 * smoothstep(0.7, 1.15, waves(place.xz * vec2(2.6, 0.6))));
    }
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 mirrored = reflect(way, normal);
    float patches = noise(place.xz * 0.07 + 0.03 * time);
    vec3 colour = mix(deep, shallow, 0.3 * height + 0.3 * patches + 0.6 * (1.0 - opacity));
    float fresnel = pow(1.0 - abs(dot(way, normal)), 5.0);
    colour = mix(colour, clearSky(vec3(0.0, abs(mirrored.y) + 0.08, 0.0)), 0.75 * fresnel);
    colour += sunColour * pow(max(dot(mirrored, toSun), 0.0), 220.0);
    foam += 0.3 * (1.0 - smoothstep(0.0, 0.05, abs(height - 1.08))) / (1.0 + range * 0.04);
    if (isLava) {
      float crust = abs(noise(place.xz * 0.3 + 0.05 * time) + 0.25 * height - 0.68);
      colour = mix(shallow * 1.3, deep, smoothstep(0.0, 0.1 + 0.3 * patches, crust));
    } else {
      colour = mix(colour, vec3(1.0), min(foam, 0.85));
    }
    colour = mix(colour, horizon, smoothstep(${haze.near.toFixed(1)}, ${haze.far.toFixed(1)}, range));
    gl_FragColor = vec4(colour, min(opacity + 0.5 * fresnel + foam, 1.0));
    #include <colorspace_fragment>
  }
`;

/** A level surface of water or lava. Its waves are only shading, so the surface is where the zone's is. */
export function waterMaterial({ deep, shallow, isLava = false }: Liquid, opacity = 1): ShaderMaterial {
  return new ShaderMaterial({
    side: DoubleSide,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    uniforms: {
      ...skyUniforms,
      ripples: { value: ripples },
      wake: { value: wake },
      deep: { value: new Color(deep) },
      shallow: { value: new Color(shallow) },
      opacity: { value: opacity },
      isLava: { value: isLava },
    },
    vertexShader: /* glsl */ `
      varying vec3 place;
      void main() {
        place = (modelMatrix * vec4(position, 1.0)).xyz;
        gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
      }`,
    fragmentShader,
  });
}
