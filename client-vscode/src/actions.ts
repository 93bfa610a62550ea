// Accepting, rejecting and pausing. A finding carries its own fix, so accepting it needs no server.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { carried, isFixedBy } from "./carrying";
import type { Finding, Findings } from "./findings";
import { findingAtCursor } from "./navigation";
import { isSkipped, PAUSE, REJECT, RESUME } from "./protocol";
import type { Client } from "./server/client";
import { isCheckable } from "./settings";
import { counted } from "./text";

/** What to tell the writer, if anything. */
export type Remark = string | undefined;

const NONE_AT_CURSOR = "There is no suggestion at the cursor.";
const NOT_CHECKABLE = "This type of file is not checked.";

export async function accept(findings: Findings, editor: vscode.TextEditor): Promise<Remark> {
  const finding = findingAtCursor(findings, editor);
  if (!finding) return NONE_AT_CURSOR;
  if (finding.isNote) return vscode.commands.executeCommand<undefined>("editor.action.quickFix");
  if (!finding.fix) return "Markup is in the way, so make this change by hand.";
  // The editor refuses an edit if the writer has typed in the meantime.
  return retrying(findings, editor.document, finding, ({ fix }) =>
    editor.edit((edit) => fix && edit.replace(fix.range, fix.newText)),
  );
}

export async function reject(
  client: Client,
  findings: Findings,
  document: vscode.TextDocument,
  finding: Finding | undefined,
): Promise<Remark> {
  if (!finding) return NONE_AT_CURSOR;
  return retrying(findings, document, finding, async (now) => {
    const { version } = document;
    let command = await rejecting(client, document, now);
    if (!command && findings.stateOf(document) === "checking") {
      await findings.until(() => document.version !== version || findings.stateOf(document) !== "checking");
      if (document.version === version) command = await rejecting(client, document, now);
    }
    if (!command) return false;
    await client.execute(REJECT, command.arguments?.[0]);
    return document.version === version; // the server ignores a command for an older text
  });
}

export async function fixAll(findings: Findings, document: vscode.TextDocument): Promise<Remark> {
  if (!isCheckable(document)) return NOT_CHECKABLE;
  const state = findings.stateOf(document);
  if (isSkipped(state)) return `Nothing was accepted, as this file is ${state}.`;
  for (;;) {
    if (!(await checkedWithProgress(findings, document))) return "Nothing was accepted, as the check did not finish.";
    const all = findings.of(document);
    const edits = all.flatMap(({ fix }) => (fix ? vscode.TextEdit.replace(fix.range, fix.newText) : []));
    const left = all.length > edits.length ? ` ${counted(all.length - edits.length, "finding")} left for you.` : "";
    if (!edits.length) return `There is nothing to accept.${left}`;
    const { version } = document;
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, edits);
    if (await vscode.workspace.applyEdit(edit)) return `Accepted ${counted(edits.length, "suggestion")}.${left}`;
    if (document.version === version) return "The file cannot be changed.";
  }
}

export async function setPaused(client: Client, document: vscode.TextDocument, isPaused: boolean): Promise<Remark> {
  if (!isCheckable(document)) return NOT_CHECKABLE;
  await client.execute(isPaused ? PAUSE : RESUME, client.identify(document).uri);
  return undefined;
}

/** Whether the check came to its end. */
async function checkedWithProgress(findings: Findings, document: vscode.TextDocument): Promise<boolean> {
  const isOver = () => findings.stateOf(document) !== "checking";
  if (!isOver()) {
    const title = "Korrektur accepts all when the check is done";
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (progress, cancelling) =>
        findings.until(() => {
          progress.report({ message: `${counted(findings.of(document).length, "finding")} so far` });
          return isOver();
        }, cancelling),
    );
  }
  return findings.stateOf(document) === "done";
}

/** Tries again, with the finding in its new place, for as long as the text changes under the attempt. */
async function retrying(
  findings: Findings,
  document: vscode.TextDocument,
  first: Finding,
  attempt: (finding: Finding) => Thenable<boolean>,
): Promise<Remark> {
  let finding = first as Finding | undefined;
  const listener = findings.onWillFollow((event) => {
    if (event.document !== document) return;
    for (const change of event.contentChanges) {
      const isAcceptance = findings.of(document).some((it) => isFixedBy(it, change));
      finding &&= carried(finding, change, isAcceptance);
    }
  });
  try {
    while (finding) {
      const { version } = document;
      if (await attempt(finding)) return undefined;
      if (document.version === version) break;
    }
    return "That suggestion no longer applies.";
  } finally {
    listener.dispose();
  }
}

async function rejecting(
  client: Client,
  document: vscode.TextDocument,
  finding: Finding,
): Promise<lsp.Command | undefined> {
  const { message, source } = finding.diagnostic;
  const range = client.code2ProtocolConverter.asRange(finding.range);
  const actions = (await client.sendRequest(lsp.CodeActionRequest.type, {
    textDocument: client.identify(document),
    range,
    context: { only: [lsp.CodeActionKind.QuickFix], diagnostics: [{ range, message, source }] },
  })) as lsp.CodeAction[] | null;
  // The message quotes the change, so this is the suggestion that the writer saw.
  return actions?.find((it) => it.command?.command === REJECT && it.diagnostics?.[0]?.message === message)?.command;
}
