// Draws suggestions in the text: the wrong words struck through, and the right ones after them.

import * as vscode from "vscode";
import { InlayHintRequest } from "vscode-languageclient/node";
import type { Finding, Findings } from "./findings";
import type { Supervisor } from "./server/supervisor";
import { forDecoration } from "./text";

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

  function draw(document: vscode.TextDocument): void {
    for (const editor of vscode.window.visibleTextEditors.filter((it) => it.document === document)) {
      const drawings = wanted.has(document) ? findings.of(document).map((it) => drawingOf(it, document)) : [];
      editor.setDecorations(
        wrong,
        drawings.flatMap((it) => it.struck ?? []),
      );
      editor.setDecorations(
        right,
        drawings.flatMap((it) => it.added ?? []),
      );
    }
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
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach((it) => draw(it.document))),
  );
}

function drawingOf(
  { range, fix }: Finding,
  document: vscode.TextDocument,
): { struck?: vscode.Range; added?: vscode.DecorationOptions } {
  if (!fix) return {};
  const addition = (at: vscode.Position, text: string, margin: string) => ({
    range: new vscode.Range(at, at),
    renderOptions: { after: { contentText: forDecoration(text), margin } },
  });
  const old = document.getText(fix.range);
  if (old.trim())
    return { struck: range, added: fix.label ? addition(range.end, fix.label, "0 0 0 0.4ch") : undefined };

  // Only spaces change, or something is missing. The underlined word is then right as it is.
  if (!fix.label && fix.newText.length <= old.length) return { struck: fix.range };
  const gap = (space: RegExp) => (fix.label && space.test(fix.newText) && !space.test(old) ? "1ch" : "0");
  const at = old && /^\s/.test(fix.newText) ? fix.range.end : fix.range.start;
  return { added: addition(at, fix.label || "␣", `0 ${gap(/\s$/)} 0 ${gap(/^\s/)}`) };
}
