// Draws suggestions in the text: the wrong words struck through, and the right ones after them.

import * as vscode from "vscode";
import { InlayHintRequest } from "vscode-languageclient/node";
import { drawingOf, type Addition } from "./drawing";
import type { Findings } from "./findings";
import { Hints } from "./hints";
import type { Supervisor } from "./server/supervisor";
import { forDecoration } from "./text";

// No API colours an inlay hint, and its own grey is too faint. But it is drawn with these variables, and a decoration's
// style can set them for one line.
const HINT_COLOURS = [
  "--vscode-editorInlayHint-foreground: var(--vscode-korrektur-suggestionForeground)",
  "--vscode-editorInlayHint-background: var(--vscode-korrektur-suggestionBackground)",
];

export function drawInline(supervisor: Supervisor, findings: Findings): vscode.Disposable {
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  const wrong = vscode.window.createTextEditorDecorationType({
    rangeBehavior,
    textDecoration: "line-through",
    color: new vscode.ThemeColor("korrektur.wrongForeground"),
  });
  const right = vscode.window.createTextEditorDecorationType({
    rangeBehavior,
    after: {
      color: new vscode.ThemeColor("korrektur.suggestionForeground"),
      backgroundColor: new vscode.ThemeColor("korrektur.suggestionBackground"),
      fontStyle: "italic",
    },
  });
  const hintedLine = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    textDecoration: `;${HINT_COLOURS.join(";")}`,
  });
  const wanted = new WeakSet<vscode.TextDocument>();
  const hinted = new WeakSet<vscode.TextDocument>();
  const provider = new Hints((document) => marksOf(document).hints);

  function marksOf(document: vscode.TextDocument) {
    const drawings = wanted.has(document) ? findings.of(document).map((it) => drawingOf(it, document)) : [];
    const additions = drawings.flatMap((it) => it.added ?? []);
    const fitsHint = roomForHints(additions, document);
    return {
      struck: drawings.flatMap((it) => it.struck ?? []),
      decorations: additions.filter((it) => !fitsHint(it)).map(asDecoration),
      hints: additions.filter(fitsHint).map(asHint),
    };
  }

  function draw(document: vscode.TextDocument): void {
    for (const editor of vscode.window.visibleTextEditors.filter((it) => it.document === document)) {
      const { struck, decorations, hints } = marksOf(document);
      editor.setDecorations(wrong, struck);
      editor.setDecorations(right, decorations);
      const lines = new Set(hints.map((it) => it.position.line));
      editor.setDecorations(
        hintedLine,
        Array.from(lines, (line) => new vscode.Range(line, 0, line, 0)),
      );
      if (hinted.delete(document) || hints.length) provider.refresh(document);
      if (hints.length) hinted.add(document);
    }
  }

  function drawAll(): void {
    for (const editor of vscode.window.visibleTextEditors) draw(editor.document);
  }

  /** `inlay_hints` may be set in korrektur.toml, which only the server reads. It gives no hints if that is off. */
  async function askIfWanted(document: vscode.TextDocument): Promise<void> {
    const { client } = supervisor;
    const { version } = document;
    const sample = findings.of(document).find((it) => it.fix);
    if (!client || !sample) return;
    const params = {
      textDocument: client.identify(document),
      range: client.code2ProtocolConverter.asRange(sample.range),
    };
    const hints = await client.sendRequest(InlayHintRequest.type, params).catch(() => null);
    if (hints?.length) wanted.add(document);
    else if (hints && document.version === version && findings.of(document).includes(sample)) wanted.delete(document);
    draw(document);
  }

  return vscode.Disposable.from(
    wrong,
    right,
    hintedLine,
    findings.onDidChange(draw),
    findings.onDidPublish(askIfWanted),
    vscode.window.onDidChangeVisibleTextEditors(drawAll),
    vscode.workspace.onDidChangeConfiguration(drawAll),
    provider,
  );
}

/**
 * Word wrap makes room for an inlay hint but not for a decoration, which may push the writer's words out of sight. So a
 * decoration is only for a line whose hints VS Code would hide or cut. package.json lifts its limit for prose.
 */
function roomForHints(additions: Addition[], document: vscode.TextDocument): (addition: Addition) => boolean {
  const settings = vscode.workspace.getConfiguration("editor.inlayHints", document);
  if (!String(settings.get("enabled")).startsWith("on")) return () => false;
  const limit = settings.get<number>("maximumLength") || Infinity;
  const lengths = new Map<number, number>();
  for (const { at, text } of additions) lengths.set(at.line, (lengths.get(at.line) ?? 0) + text.length);
  return ({ at }) => (lengths.get(at.line) ?? 0) <= limit;
}

function asDecoration({ at, text, left, right }: Addition): vscode.DecorationOptions {
  const after = { contentText: forDecoration(text), margin: `0 ${right}ch 0 ${left}ch` };
  return { range: new vscode.Range(at, at), renderOptions: { after } };
}

function asHint({ at, text, left, right }: Addition): vscode.InlayHint {
  const hint = new vscode.InlayHint(at, forDecoration(text));
  return Object.assign(hint, { paddingLeft: left > 0, paddingRight: right > 0 });
}
