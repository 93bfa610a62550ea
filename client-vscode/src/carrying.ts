// Carries findings through the changes of a text, so that they need no new check to be shown and accepted.

import * as vscode from "vscode";
import type { Finding } from "./findings";

type Change = vscode.TextDocumentContentChangeEvent;

export function isFixedBy({ fix }: Finding, change: Change): boolean {
  return fix !== undefined && fix.range.isEqual(change.range) && fix.newText === change.text;
}

/**
 * The finding after the change, or nothing if the change ends it. Typing ends each finding that it touches. Accepting
 * spares the neighbours, since the server's fixes are made to be applied together.
 */
export function carried(finding: Finding, change: Change, isAcceptance: boolean): Finding | undefined {
  const { range, fix } = finding;
  const changed = fix?.range ?? range;
  if (range.end.isBefore(change.range.start) && changed.end.isBefore(change.range.start)) return finding;
  const isEnded = isAcceptance
    ? change.range.isEqual(changed) || change.range.intersection(changed)?.isEmpty === false
    : touches(range, change.range) || touches(changed, change.range);
  if (isEnded) return undefined;
  return { ...finding, range: moved(range, change), fix: fix && { ...fix, range: moved(fix.range, change) } };
}

export function touches(one: vscode.Range, other: vscode.Range): boolean {
  return one.start.isBeforeOrEqual(other.end) && other.start.isBeforeOrEqual(one.end);
}

/** An end that is inside the change goes to the edge of the new text. */
export function moved(range: vscode.Range, change: Change): vscode.Range {
  const { start, end } = range;
  if (start.line > change.range.end.line && change.range.isSingleLine && !change.text.includes("\n")) return range;
  if (start.isAfterOrEqual(change.range.end)) return new vscode.Range(pushed(start, change), pushed(end, change));
  if (end.isBeforeOrEqual(change.range.start)) return range;
  const both = range.union(change.range);
  return new vscode.Range(both.start, pushed(both.end, change));
}

export function writtenBy(change: Change): vscode.Range {
  return new vscode.Range(change.range.start, pushed(change.range.end, change));
}

function pushed(position: vscode.Position, { range, text }: Change): vscode.Position {
  const lines = text.split("\n");
  const line = position.line - range.end.line + range.start.line + lines.length - 1;
  if (position.line > range.end.line) return position.with(line);
  const newEnd = (lines.length > 1 ? 0 : range.start.character) + (lines.at(-1)?.length ?? 0);
  return new vscode.Position(line, newEnd + position.character - range.end.character);
}
