import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  type Vector3,
  WebGLRenderer,
} from 'three';
import { haze, setSky, skyDome, skyUniforms } from './sky';
import type { Weather } from './themes';

/** Half the width of the square round the player in which shadows are cast (m). */
const shadowReach = 36;
const shadowTexels = 4096;

/** The renderer, the sky and the light. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.08, 900);
  private readonly renderer: WebGLRenderer;
  private readonly sun = new DirectionalLight(undefined, 2.3);
  private readonly ambient = new HemisphereLight(undefined, undefined, 1.65);
  private readonly fog = new Fog(0, haze.near, haze.far);

  /** `plain` does without shadows and smooth edges, for a slow graphics card. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    plain: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: !plain });
    this.renderer.shadowMap.enabled = !plain;
    this.renderer.toneMapping = NeutralToneMapping;
    this.scene.fog = this.fog;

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
    this.scene.add(skyDome(), this.ambient, fill, this.sun, this.sun.target);
  }

  setWeather(weather: Weather): void {
    setSky(weather);
    this.fog.color.set(weather.horizon);
    this.sun.color.set(weather.sun);
    this.ambient.color.set(weather.ambient[0]);
    this.ambient.groundColor.set(weather.ambient[1]);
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
    this.sun.position.copy(centre).addScaledVector(skyUniforms.toSun.value, 3 * shadowReach);
    this.renderer.render(this.scene, this.camera);
  }
}
