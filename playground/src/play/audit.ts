import type { Value } from 'surefoot';

/** What the playground reads of the `report.json` that `surefoot audit` writes. */
export interface AuditReport {
  readonly level: string;
  readonly map: string | undefined;
  readonly up: 'y' | 'z' | undefined;
  readonly scale: number | undefined;
  readonly character: string | undefined;
  /** The settings that the audit gave on top of the character's. The first release wrote none, and no rate. */
  readonly set: Readonly<Record<string, Value>>;
  readonly hz: number | undefined;
  readonly summary: string;
  readonly findings: readonly Finding[];
  /** The side of the square that each point of ground stands for (m). */
  readonly cell: number;
  /** x, y, z for each point. */
  readonly ground: Readonly<Record<'reached' | 'trapped' | 'unexplored', readonly number[]>>;
}

export interface Finding {
  readonly kind: string;
  readonly position: readonly number[];
  readonly message: string;
  readonly accepted: boolean;
  readonly points: readonly number[];
  readonly scenario: string | undefined;
}

const newestVersion = 1;

type Json = Partial<Record<string, unknown>>;
const object = (value: unknown): Json => (typeof value === 'object' && value !== null ? value : {});
const text = (value: unknown): string => (typeof value === 'string' ? value : '');

function points(value: unknown, what: string): number[] {
  const list = value ?? [];
  if (!Array.isArray(list) || list.length % 3 !== 0 || !list.every(Number.isFinite)) {
    throw new Error(`${what} must be a list of numbers, three for each point`);
  }
  return list as number[];
}

function summaryOf({ area, ended }: Json): string {
  const reached =
    typeof area === 'number' ? `It reached ${Math.round(area).toLocaleString('en')} m²` : 'It ran';
  return `${reached}, and ran out of ${text(ended) || 'places'}.`;
}

export function parseReport(source: string): AuditReport {
  const report = object(JSON.parse(source.replace(/^\uFEFF/, '')));
  if (report.format !== 'surefoot-audit' || !Array.isArray(report.findings)) {
    throw new Error('it is not a report of `surefoot audit`');
  }
  if (report.version !== newestVersion) {
    throw new Error(
      `its version is ${JSON.stringify(report.version)}, and ${String(newestVersion)} is read here`,
    );
  }
  const ground = object(report.ground);
  return {
    level: text(report.level),
    map: text(report.map) || undefined,
    up: (['y', 'z'] as const).find((axis) => axis === report.up_axis),
    scale: typeof report.scale === 'number' ? report.scale : undefined,
    character: text(report.character) || undefined,
    set: object(report.set) as AuditReport['set'],
    hz: typeof report.hz === 'number' ? report.hz : undefined,
    summary: summaryOf(object(report.coverage)),
    findings: report.findings.map(object).map((finding) => ({
      kind: text(finding.kind),
      position: points(finding.position ?? [NaN], "a finding's position"),
      message: text(finding.message),
      accepted: finding.accepted === true,
      points: points(finding.points, "a finding's points"),
      scenario: text(finding.scenario_text) || undefined,
    })),
    cell: typeof ground.cell === 'number' ? ground.cell : 0.5,
    ground: {
      reached: points(ground.reached, 'ground.reached'),
      trapped: points(ground.trapped, 'ground.trapped'),
      unexplored: points(ground.unexplored, 'ground.unexplored'),
    },
  };
}
