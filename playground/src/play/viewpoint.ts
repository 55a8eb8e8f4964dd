import type { Vec3, World } from 'surefoot';
import { MathUtils, Vector3 } from 'three';
import type { AuditReport, Finding } from './audit';

/** How far from a finding to stand, and the height at which the view of it must be clear (m). */
const distance = 3;
const eyeHeight = 1.2;
/** How far from any drop to stand (m). */
const margin = 0.6;
/** Only the best few places are tried with a ray. */
const tries = 200;

/** Where to stand to look at a finding: on reached ground, a few metres away, and with a clear view if any has one. */
export function viewpointOf(
  { position }: Finding,
  { ground }: AuditReport,
  world: World,
): { spawn: Vec3; yaw: number } {
  const target = new Vector3().fromArray(position);
  const points = [...ground.reached, ...ground.trapped];
  const cost = ({ x, y, z }: Vector3): number =>
    Math.abs(Math.hypot(x - target.x, z - target.z) - distance) + Math.abs(y - target.y);
  const nearest = Array.from({ length: points.length / 3 }, (_, i) => new Vector3().fromArray(points, 3 * i))
    .sort((a, b) => cost(a) - cost(b))
    .slice(0, tries);
  const isClear = (point: Vector3): boolean =>
    !world.ray(point.clone().setY(point.y + eyeHeight), target.clone().sub(point));
  // Reached ground includes the very edge of a drop, and a character that is put there may slip off.
  const isFirm = (point: Vector3): boolean =>
    [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].every(([x = 0, z = 0]) =>
      world.ray(new Vector3(x, 1, z).multiplyScalar(margin).add(point), { x: 0, y: -2 * margin, z: 0 }),
    );
  const spawn =
    nearest.find((point) => isFirm(point) && isClear(point)) ?? nearest.find(isFirm) ?? nearest[0] ?? target;
  return { spawn, yaw: MathUtils.radToDeg(Math.atan2(spawn.x - target.x, spawn.z - target.z)) };
}
