import { CanvasTexture, MathUtils, Sprite, SpriteMaterial, SRGBColorSpace, Vector3 } from 'three';

const font = '600 40px system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif';
const longestText = 60;

/** A sign that faces the camera, and points down at its position. */
export class Label extends Sprite {
  private readonly aspect: number;

  /** It fades out at `range` metres. */
  constructor(
    text: string,
    colour: string,
    private readonly range = 42,
  ) {
    const canvas = document.createElement('canvas');
    const pen = canvas.getContext('2d');
    if (pen) Label.paint(pen, text.slice(0, longestText), colour);
    const map = new CanvasTexture(canvas);
    map.colorSpace = SRGBColorSpace;
    super(new SpriteMaterial({ map, fog: false, toneMapped: false, depthWrite: false }));
    this.aspect = canvas.width / canvas.height;
    this.center.set(0.5, 0);
    this.renderOrder = 5;
  }

  private static paint(pen: CanvasRenderingContext2D, text: string, colour: string): void {
    pen.font = font;
    const width = Math.ceil(pen.measureText(text).width) + 90;
    pen.canvas.width = width;
    pen.canvas.height = 88;
    pen.fillStyle = '#141b2b';
    pen.roundRect(2, 2, width - 4, 70, 18);
    pen.moveTo(width / 2 + 13, 71);
    pen.lineTo(width / 2, 86);
    pen.lineTo(width / 2 - 13, 71);
    pen.fill();
    pen.beginPath();
    pen.fillStyle = colour;
    pen.arc(34, 37, 11, 0, 2 * Math.PI);
    pen.fill();
    pen.font = font;
    pen.fillStyle = '#fff';
    pen.textBaseline = 'middle';
    pen.fillText(text, 60, 39);
  }

  /** Whether it hides some of another, seen from `eye`. */
  covers(other: Label, eye: Vector3): boolean {
    const [a, b] = [this, other].map((label) => {
      const way = label.getWorldPosition(new Vector3()).sub(eye);
      const size = label.scale.clone().divideScalar(way.length());
      return { bearing: Math.atan2(way.x, way.z), foot: way.normalize().y, size };
    });
    if (!a || !b) return false;
    const apart = Math.abs(MathUtils.euclideanModulo(a.bearing - b.bearing + Math.PI, 2 * Math.PI) - Math.PI);
    return (
      apart < (a.size.x + b.size.x) / 2 &&
      a.foot < b.foot + b.size.y * 0.8 &&
      b.foot < a.foot + a.size.y * 0.8
    );
  }

  /** Shrinks less with distance than the scene does, so that it stays legible. */
  viewFrom(eye: Vector3): void {
    const distance = this.getWorldPosition(new Vector3()).distanceTo(eye);
    const height = 0.1 + distance * 0.032;
    this.scale.set(height * this.aspect, height, 1);
    const far = 1 - MathUtils.smoothstep(distance, this.range * 0.93, this.range);
    this.material.opacity = 0.88 * far * MathUtils.smoothstep(distance, 1.5, 3.5);
    this.visible = this.material.opacity > 0.01;
  }
}
