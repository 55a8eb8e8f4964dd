import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from 'three';
import { palette } from './palette';

const toSun = new Vector3(0.55, 0.8, 0.42).normalize();
/** Half the width of the square round the player in which shadows are cast (m). */
const shadowReach = 36;
const shadowTexels = 4096;

function sky(): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: {
      zenith: { value: new Color(palette.zenith) },
      horizon: { value: new Color(palette.horizon) },
      below: { value: new Color(palette.below) },
      toSun: { value: toSun },
    },
    vertexShader: /* glsl */ `
      varying vec3 ray;
      void main() {
        ray = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: /* glsl */ `
      uniform vec3 zenith, horizon, below, toSun;
      varying vec3 ray;
      float random(vec2 p) { return fract(sin(dot(p, vec2(41.3, 289.1))) * 4375.85); }
      float noise(vec2 p) {
        vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
        return mix(mix(random(i), random(i + vec2(1, 0)), f.x),
                   mix(random(i + vec2(0, 1)), random(i + 1.0), f.x), f.y);
      }
      void main() {
        vec3 way = normalize(ray);
        vec3 colour = mix(horizon, way.y > 0.0 ? zenith : below, 1.0 - exp(-3.6 * abs(way.y)));
        vec2 p = 2.2 * way.xz / (abs(way.y) + 0.16);
        float cloud = 0.55 * noise(p) + 0.27 * noise(p * 2.1) + 0.12 * noise(p * 4.7) + 0.06 * noise(p * 9.9);
        colour = mix(colour, vec3(1.0), 0.8 * smoothstep(0.52, 0.82, cloud) * smoothstep(0.02, 0.2, abs(way.y)));
        colour += vec3(1.0, 0.9, 0.7) * pow(max(dot(way, toSun), 0.0), 300.0);
        gl_FragColor = vec4(colour, 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const dome = new Mesh(new SphereGeometry(1, 24, 12), material);
  dome.frustumCulled = false;
  // After the other solids, so that only the pixels that they leave are shaded.
  dome.renderOrder = 1;
  return dome;
}

/** The renderer, the sky and the light. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.08, 900);
  private readonly renderer: WebGLRenderer;
  private readonly sun = new DirectionalLight(palette.sun, 2.15);

  /** `plain` does without shadows and smooth edges, for a slow graphics card. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    plain: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: !plain });
    this.renderer.shadowMap.enabled = !plain;
    this.renderer.toneMapping = NeutralToneMapping;
    this.scene.fog = new Fog(palette.horizon, 45, 330);

    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowTexels);
    this.sun.shadow.normalBias = 0.035;
    this.sun.shadow.bias = -0.0002;
    this.sun.shadow.radius = 2;
    const box = this.sun.shadow.camera;
    [box.left, box.right, box.bottom, box.top] = [-shadowReach, shadowReach, -shadowReach, shadowReach];
    box.far = 6 * shadowReach;

    // Without a second light, every wall in shade would be one flat tone.
    const fill = new DirectionalLight('#d5e2ff', 0.5);
    fill.position.set(-0.9, 0.15, -0.3);
    const ambient = new HemisphereLight('#dbe9ff', palette.bounce, 1.9);
    this.scene.add(sky(), ambient, fill, this.sun, this.sun.target);
  }

  /** Fits the drawing buffer and the camera's aspect to the canvas. */
  fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      this.canvas.width !== Math.floor(width * ratio) ||
      this.canvas.height !== Math.floor(height * ratio)
    ) {
      this.renderer.setDrawingBufferSize(width, height, ratio);
    }
    this.camera.aspect = width / Math.max(height, 1);
  }

  /** Draws a frame, with shadows round `focus`. */
  draw(focus: Vector3): void {
    // The light moves by whole texels, or the edges of shadows would crawl.
    const facing = this.sun.shadow.camera.quaternion;
    const texel = (2 * shadowReach) / shadowTexels;
    const centre = focus.clone().applyQuaternion(facing.clone().invert());
    centre.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(facing);
    this.sun.target.position.copy(centre);
    this.sun.position.copy(centre).addScaledVector(toSun, 3 * shadowReach);
    this.renderer.render(this.scene, this.camera);
  }
}
