import { BackSide, Color, Mesh, ShaderMaterial, SphereGeometry, Vector3 } from 'three';
import { noiseShader } from './noise';
import type { Weather } from './themes';

/** The sky's colours and the movers' clock. The water's shader shares them, and reflects the same sky. */
export const skyUniforms = {
  zenith: { value: new Color() },
  horizon: { value: new Color() },
  cloudColour: { value: new Color() },
  sunColour: { value: new Color() },
  toSun: { value: new Vector3() },
  time: { value: 0 },
};

export function setSky({ zenith, horizon, cloud, sun, toSun }: Weather): void {
  skyUniforms.zenith.value.set(zenith);
  skyUniforms.horizon.value.set(horizon);
  skyUniforms.cloudColour.value.set(cloud);
  skyUniforms.sunColour.value.set(sun);
  skyUniforms.toSun.value.fromArray(toSun).normalize();
}

export const skyShader = /* glsl */ `
  uniform vec3 zenith, horizon, cloudColour, sunColour, toSun;
  uniform float time;
  ${noiseShader}
  vec3 clearSky(vec3 way) {
    return mix(horizon, zenith, (way.y > 0.0 ? 1.0 : 0.35) * (1.0 - exp(-3.6 * abs(way.y))));
  }
`;

export function skyDome(): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: skyUniforms,
    vertexShader: /* glsl */ `
      varying vec3 ray;
      void main() {
        ray = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: /* glsl */ `
      ${skyShader}
      varying vec3 ray;
      void main() {
        vec3 way = normalize(ray);
        vec2 p = 2.2 * way.xz / (abs(way.y) + 0.16) + 0.012 * time;
        float cloud = 0.55 * noise(p) + 0.27 * noise(p * 2.1) + 0.12 * noise(p * 4.7) + 0.06 * noise(p * 9.9);
        float cover = 0.85 * smoothstep(0.52, 0.78, cloud) * smoothstep(0.02, 0.2, abs(way.y));
        float nearSun = max(dot(way, toSun), 0.0);
        vec3 glare = sunColour * (pow(nearSun, 600.0) + 0.18 * pow(nearSun, 12.0));
        gl_FragColor = vec4(mix(clearSky(way), cloudColour, cover) + glare, 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const dome = new Mesh(new SphereGeometry(1, 24, 12), material);
  dome.frustumCulled = false;
  // After the other solids, so that only the pixels that they leave are shaded.
  dome.renderOrder = 1;
  return dome;
}

/** Where the haze begins, and where it hides everything (m). */
export const haze = { near: 50, far: 620 } as const;
