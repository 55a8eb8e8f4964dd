import { Group, MathUtils, Mesh, MeshBasicMaterial, RingGeometry, type Vector3 } from 'three';
import { builtInAvatar } from '../figure/built-in';
import { vector } from '../play/frame';
import { colours } from '../view/debug-view';
import { Lines } from '../view/lines';
import { palette } from '../view/palette';
import { companionCount } from './companions';
import type { Graph } from './graph';
import type { Guide } from './guide';

/** Lines and marks lie this far over the ground, so that it does not hide them (m). */
const lift = { x: 0, y: 0.04, z: 0 };

/** A companion fades within this distance of the camera, so that it does not hide the player (m). */
const fadeRange = 2.6;

/** The graph, the goal and the companions. */
export class NavigationView extends Group {
  private readonly lines = new Lines(1.4, 0);
  private drawn: Graph | undefined;
  private readonly marker = new Mesh(
    new RingGeometry(0.25, 0.38, 32).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: palette.player }),
  );
  private readonly figures = palette.obstacles
    .slice(1, 1 + companionCount)
    .map((colour) => builtInAvatar(colour));

  constructor() {
    super();
    this.add(this.lines, this.marker, ...this.figures);
  }

  update({ graph, goal, companions, wanted }: Guide, tick: number, fraction: number, eye: Vector3): void {
    const shown = wanted.graph ? graph : undefined;
    if (shown !== this.drawn || !shown) {
      for (const { from, to, colour } of shown?.navigator.debugShapes() ?? [])
        this.lines.line(vector(from).add(lift), vector(to).add(lift), colours[colour]);
      this.lines.flush();
      this.drawn = shown;
    }
    this.marker.visible = goal !== undefined;
    if (goal) this.marker.position.copy(goal).add(lift);
    this.figures.forEach((figure, i) => {
      const member = companions?.knows(tick) ? companions.members[i] : undefined;
      figure.visible = member !== undefined;
      if (!member) return;
      figure.show(member, tick, fraction);
      const { position, hull } = member.frames[tick - (member.frames[0]?.tick ?? 0)] ?? member.character;
      const distance = eye.distanceTo(vector(position).setY(position.y + hull.height * 0.8));
      figure.model.fade = 1 - MathUtils.smoothstep(distance, fadeRange / 2, fadeRange);
    });
  }
}
