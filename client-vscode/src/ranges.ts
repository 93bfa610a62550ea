// Moves ranges along with edits.

import * as vscode from "vscode";

/** Where the range is after the changes, or nothing if one of them touched it. */
export function moved(
  range: vscode.Range,
  changes: readonly vscode.TextDocumentContentChangeEvent[],
): vscode.Range | undefined {
  for (const change of changes) {
    if (change.range.start.isAfter(range.end)) continue;
    if (change.range.end.isAfterOrEqual(range.start)) return undefined;
    range = new vscode.Range(pushed(range.start, change), pushed(range.end, change));
  }
  return range;
}

function pushed(position: vscode.Position, { range, text }: vscode.TextDocumentContentChangeEvent): vscode.Position {
  const lines = text.split("\n");
  const line = position.line - range.end.line + range.start.line + lines.length - 1;
  if (position.line > range.end.line) return position.with(line);
  const newEnd = (lines.length > 1 ? 0 : range.start.character) + (lines.at(-1)?.length ?? 0);
  return new vscode.Position(line, newEnd + position.character - range.end.character);
}
