import {
  CylinderGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Vector3,
} from 'three';
import type { AuditReport } from '../play/audit';
import { Label } from './label';
import type { Exhibit } from './scene';

const groundColours = { reached: '#17b89c', trapped: '#e08a00', unexplored: '#6b7280' } as const;
const findingColours: Partial<Record<string, string>> = {
  fall_out: '#d62839',
  trap: '#e08a00',
  unreachable: '#8e44ad',
};
export const colourOfFinding = (kind: string): string => findingColours[kind] ?? '#ffffff';

/** Tiles float this far above the ground, clear of a gentle slope (m). */
const lift = 0.05;
const beaconHeight = 2.5;

function tiles(points: readonly number[], side: number, color: string, above = lift): InstancedMesh {
  const material = new MeshBasicMaterial({ color, transparent: true, opacity: 0.7, side: DoubleSide });
  const square = new PlaneGeometry(side * 0.8, side * 0.8).rotateX(-Math.PI / 2).translate(0, above, 0);
  const mesh = new InstancedMesh(square, material, points.length / 3);
  const [matrix, point] = [new Matrix4(), new Vector3()];
  for (let i = 0; i < mesh.count; i++)
    mesh.setMatrixAt(i, matrix.setPosition(point.fromArray(points, 3 * i)));
  return mesh;
}

/** The ground that an audit reached, and a beacon at each finding, which shows through walls. */
export class AuditView extends Group implements Exhibit {
  readonly reached: InstancedMesh;
  private readonly labels: Label[] = [];

  constructor(report: AuditReport) {
    super();
    const ground = (kind: keyof typeof groundColours): InstancedMesh =>
      tiles(report.ground[kind], report.cell, groundColours[kind]);
    this.reached = ground('reached');
    this.add(this.reached, ground('trapped'), ground('unexplored'));
    report.findings.forEach((finding, index) => {
      const color = colourOfFinding(finding.kind);
      const post = new CylinderGeometry(0.09, 0.02, beaconHeight, 10).translate(0, beaconHeight / 2, 0);
      const beacon = new Mesh(post, new MeshBasicMaterial({ color, depthTest: false, transparent: true }));
      beacon.position.fromArray(finding.position);
      const label = new Label(`${String(index + 1)}. ${finding.kind.replace('_', ' ')}`, color, 400);
      label.material.depthTest = false;
      label.position.y = beaconHeight;
      this.labels.push(label);
      this.add(beacon.add(label), tiles(finding.points, report.cell, color, 1.5 * lift));
    });
  }

  update(_seconds: number, eye: Vector3): void {
    for (const label of this.labels) label.viewFrom(eye);
  }
}
