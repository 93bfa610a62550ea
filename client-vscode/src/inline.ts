// Draws suggestions in the text: the wrong words struck through, and the right ones after them.

import * as vscode from "vscode";
import { InlayHintRequest } from "vscode-languageclient/node";
import { drawingOf, type Addition } from "./drawing";
import type { Findings } from "./findings";
import type { Supervisor } from "./server/supervisor";
import { forDecoration } from "./text";

const LONGEST_UNWRAPPED_LINE = 80; // a guess, since no API gives the editor's width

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
  const wanted = new WeakSet<vscode.TextDocument>();
  const hinted = new WeakSet<vscode.TextDocument>();
  const hintsChanged = new vscode.EventEmitter<void>();

  function marksOf(document: vscode.TextDocument) {
    const drawings = wanted.has(document) ? findings.of(document).map((it) => drawingOf(it, document)) : [];
    const additions = drawings.flatMap((it) => it.added ?? []);
    return {
      struck: drawings.flatMap((it) => it.struck ?? []),
      decorations: additions.filter((it) => !needsHint(it, document)).map(asDecoration),
      hints: additions.filter((it) => needsHint(it, document)).map(asHint),
    };
  }

  function draw(document: vscode.TextDocument): void {
    for (const editor of vscode.window.visibleTextEditors.filter((it) => it.document === document)) {
      const { struck, decorations, hints } = marksOf(document);
      editor.setDecorations(wrong, struck);
      editor.setDecorations(right, decorations);
      if (hinted.delete(document) || hints.length) hintsChanged.fire();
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
    if (!hints || document.version !== version || !findings.of(document).includes(sample)) return;
    if (hints.length) wanted.add(document);
    else wanted.delete(document);
    draw(document);
  }

  return vscode.Disposable.from(
    wrong,
    right,
    findings.onDidChange(draw),
    findings.onDidPublish(askIfWanted),
    vscode.window.onDidChangeVisibleTextEditors(drawAll),
    vscode.workspace.onDidChangeConfiguration(drawAll),
    vscode.languages.registerInlayHintsProvider("*", {
      onDidChangeInlayHints: hintsChanged.event,
      provideInlayHints: (document, range) => marksOf(document).hints.filter((it) => range.contains(it.position)),
    }),
  );
}

/** Word wrap makes room for an inlay hint but not for a decoration, which would push the writer's words out of sight. */
function needsHint({ at }: Addition, document: vscode.TextDocument): boolean {
  if (document.lineAt(at).text.length <= LONGEST_UNWRAPPED_LINE) return false;
  const editor = vscode.workspace.getConfiguration("editor", document);
  return editor.get("wordWrap") === "on" && String(editor.get("inlayHints.enabled")).startsWith("on");
}

function asDecoration({ at, text, left, right }: Addition): vscode.DecorationOptions {
  const after = { contentText: forDecoration(text), margin: `0 ${right}ch 0 ${left}ch` };
  return { range: new vscode.Range(at, at), renderOptions: { after } };
}

function asHint({ at, text, left, right }: Addition): vscode.InlayHint {
  const hint = new vscode.InlayHint(at, forDecoration(text));
  return Object.assign(hint, { paddingLeft: left > 0, paddingRight: right > 0 });
}
