// The cursor among the findings.

import * as vscode from "vscode";
import type { Finding, Findings } from "./findings";

/** Where findings touch or overlap, the one that is selected, as `goTo` leaves it, or else the last to start. */
export function findingAtCursor(findings: Findings, { document, selection }: vscode.TextEditor): Finding | undefined {
  const all = findings.of(document);
  return all.find((it) => it.range.isEqual(selection)) ?? all.findLast((it) => it.range.contains(selection.active));
}

/** Selects the finding, and wraps around at the ends. */
export function goTo(direction: "next" | "previous", findings: Findings, editor: vscode.TextEditor): void {
  const { start, end } = editor.selection;
  const ranges = findings.of(editor.document).map((it) => it.range);
  const order = (range: vscode.Range) => range.start.compareTo(start) || range.end.compareTo(end);
  const target =
    direction === "next"
      ? (ranges.find((it) => order(it) > 0) ?? ranges[0])
      : (ranges.findLast((it) => order(it) < 0) ?? ranges.at(-1));
  if (!target) return;
  editor.selection = new vscode.Selection(target.start, target.end);
  editor.revealRange(target, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Outside a document with findings, the keys keep whatever other meaning they have. */
export function enableKeys(findings: Findings): vscode.Disposable {
  let enabled = false;
  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const hasFindings = document !== undefined && findings.of(document).length > 0;
    if (hasFindings !== enabled)
      void vscode.commands.executeCommand("setContext", "korrektur.hasFindings", hasFindings);
    enabled = hasFindings;
  }
  return vscode.Disposable.from(findings.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}
