// The playground is the only reader of an audit's report, so its reader is tested here without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import ts from 'typescript';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const script = ts.transpile(read('../../playground/src/play/audit.ts'), { target: ts.ScriptTarget.ES2022 });
const { parseReport } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

test('a version 1 audit report opens whole', () => {
  const text = read('v1/audit/report.json');
  const [stored, report] = [JSON.parse(text), parseReport(text)];
  assert.deepEqual([report.level, report.character], ['room.toml', 'default']);
  assert.deepEqual({ cell: report.cell, ...report.ground }, stored.ground);
  assert.deepEqual(
    report.findings.map(({ kind }) => kind),
    ['fall_out', 'unreachable'],
  );
  stored.findings.forEach(({ scenario_text: scenario, ...finding }, index) => {
    assert.deepEqual(report.findings[index], { ...finding, scenario: scenario ?? undefined });
  });
});
