import type { AuditReport, Finding } from '../play/audit';
import { colourOfFinding } from '../view/audit-view';
import { button, byId, make, spaced } from './dom';

export interface FindingActions {
  visit(finding: Finding): void;
  replay(finding: Finding): void;
}

export function showFindings(report: AuditReport | undefined, actions: FindingActions): void {
  byId('audit').hidden = !report;
  if (!report) return;
  byId('coverage').textContent = `${report.summary} Findings: ${String(report.findings.length)}.`;
  const items = report.findings.map((finding, index) => {
    const title = `${String(index + 1)}. ${spaced(finding.kind)}${finding.accepted ? ' (accepted)' : ''}`;
    const item = make('li', make('b', title), make('p', finding.message));
    item.style.borderColor = colourOfFinding(finding.kind);
    item.append(
      button('Go there', () => {
        actions.visit(finding);
      }),
    );
    if (finding.scenario)
      item.append(
        button('Replay', () => {
          actions.replay(finding);
        }),
      );
    return item;
  });
  byId('findings').replaceChildren(...items);
}
