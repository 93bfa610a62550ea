// The cursor among the findings.

import * as vscode from "vscode";
import type { Finding, Findings } from "./findings";

/** Two findings may underline the same word. Their messages tell which of them the writer has gone to. */
const visitedMessages = new WeakMap<vscode.TextEditor, string>();

/** Where findings touch or overlap, the one that is selected, as `goTo` leaves it, or else the last to start. */
export function findingAtCursor(findings: Findings, editor: vscode.TextEditor): Finding | undefined {
  const { document, selection } = editor;
  const all = findings.of(document);
  return (
    all.find((it) => isVisited(it, editor)) ??
    all.find((it) => it.range.isEqual(selection)) ??
    all.findLast((it) => it.range.contains(selection.active))
  );
}

/** Selects the finding, and shows its suggestion and reason. It wraps around at the ends. */
export async function goTo(
  direction: "next" | "previous",
  findings: Findings,
  editor: vscode.TextEditor,
): Promise<void> {
  const { start, end } = editor.selection;
  const step = direction === "next" ? 1 : -1;
  const all = step > 0 ? findings.of(editor.document) : findings.of(editor.document).toReversed();
  const isAhead = ({ range }: Finding) => step * (range.start.compareTo(start) || range.end.compareTo(end)) >= 0;
  const visited = all.findIndex((it) => isVisited(it, editor));
  const target = (visited < 0 ? all.find(isAhead) : all[visited + 1]) ?? all[0];
  if (!target) return;
  visitedMessages.set(editor, target.diagnostic.message);
  // The hover is for the cursor, and at the finding's end it might explain the next one.
  editor.selection = new vscode.Selection(target.range.end, target.range.start);
  editor.revealRange(target.range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
}

function isVisited({ range, diagnostic }: Finding, editor: vscode.TextEditor): boolean {
  return range.isEqual(editor.selection) && diagnostic.message === visitedMessages.get(editor);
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
