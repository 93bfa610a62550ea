// Accepting and rejecting by key. These run the server's code actions, as the quick fix menu would.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import type { Finding, Findings } from "./findings";
import { findingAtCursor } from "./navigation";
import { FIX_ALL, REJECT } from "./protocol";
import { moved } from "./ranges";
import type { Client } from "./server/client";

const NOTE_MS = 4_000;

export async function accept(client: Client, findings: Findings, editor: vscode.TextEditor): Promise<void> {
  const actions = await actionsAtCursor(client, findings, editor);
  const edit = actions.find((it) => it.isPreferred)?.edit;
  if (edit) await apply(client, editor.document, edit);
  else if (actions.length) note("Markup is in the way, so make this change by hand.");
}

export async function reject(client: Client, findings: Findings, editor: vscode.TextEditor): Promise<void> {
  const actions = await actionsAtCursor(client, findings, editor);
  const command = actions.find((it) => it.command?.command === REJECT)?.command;
  if (command)
    await client.sendRequest(lsp.ExecuteCommandRequest.type, { command: REJECT, arguments: command.arguments });
}

export async function fixAll(client: Client, { document }: vscode.TextEditor): Promise<void> {
  const [action] = await request(client, document, new vscode.Range(0, 0, 0, 0), FIX_ALL, []);
  if (action?.edit) await apply(client, document, action.edit);
  else note("There is nothing to accept.");
}

async function actionsAtCursor(
  client: Client,
  findings: Findings,
  editor: vscode.TextEditor,
): Promise<lsp.CodeAction[]> {
  const finding = findingAtCursor(findings, editor);
  const actions = finding ? await actionsFor(client, findings, editor.document, finding) : [];
  if (!actions.length) note(finding ? "That suggestion no longer applies." : "There is no suggestion at the cursor.");
  return actions;
}

/** The server has no actions from an edit until its check, so a key pressed right after another has to wait. */
async function actionsFor(
  client: Client,
  findings: Findings,
  document: vscode.TextDocument,
  { range: first, diagnostic: { message, source } }: Finding,
): Promise<lsp.CodeAction[]> {
  let range = first as vscode.Range | undefined;
  let wake: (() => void) | undefined;
  const listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === document) range &&= moved(range, event.contentChanges);
    }),
    findings.onDidChange(() => wake?.()),
  );
  try {
    while (range) {
      const { version } = document;
      const wasChecking = findings.stateOf(document) === "checking";
      const news = new Promise<void>((resolve) => (wake = resolve));
      const named = { range: client.code2ProtocolConverter.asRange(range), message, source };
      const offered = await request(client, document, range, lsp.CodeActionKind.QuickFix, [named]);
      if (document.version !== version) continue;
      // The message quotes the change, so this is the suggestion that the writer saw.
      const own = offered.filter(({ diagnostics }) => diagnostics?.length === 1 && diagnostics[0]?.message === message);
      if (own.length || !wasChecking) return own;
      await news;
    }
    return [];
  } finally {
    listeners.dispose();
  }
}

async function request(
  client: Client,
  document: vscode.TextDocument,
  range: vscode.Range,
  kind: string,
  diagnostics: lsp.Diagnostic[],
): Promise<lsp.CodeAction[]> {
  const actions = await client.sendRequest(lsp.CodeActionRequest.type, {
    textDocument: client.identify(document),
    range: client.code2ProtocolConverter.asRange(range),
    context: { only: [kind], diagnostics },
  });
  return (actions ?? []) as lsp.CodeAction[];
}

async function apply(client: Client, document: vscode.TextDocument, edit: lsp.WorkspaceEdit): Promise<void> {
  const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
  // The conversion drops the version that the edit is for.
  const isStale = edit.documentChanges?.some(
    (it) => lsp.TextDocumentEdit.is(it) && it.textDocument.version !== document.version,
  );
  if (isStale || !(await vscode.workspace.applyEdit(converted))) note("The text has changed, so try again.");
}

function note(text: string): void {
  vscode.window.setStatusBarMessage(`Korrektur: ${text}`, NOTE_MS);
}
