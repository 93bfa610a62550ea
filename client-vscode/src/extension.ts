// Puts the parts together.

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Findings } from "./findings";
import { drawInline } from "./inline";
import { enableKeys } from "./navigation";
import { Installation } from "./server/installation";
import { Supervisor } from "./server/supervisor";
import { isCheckable, needsRestart, SECTION } from "./settings";
import { showStatus } from "./status";

let running: Supervisor | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Korrektur", { log: true });
  const installation = new Installation(context.globalStorageUri.fsPath, log);
  const supervisor = (running = new Supervisor(installation, log));
  const findings = new Findings(supervisor);

  // A window that shows no prose gets no server, and no offer of one.
  function startIfNeeded(): void {
    if (supervisor.state !== "idle") return;
    if (visibleDocuments().some(isCheckable)) void supervisor.restart();
  }

  context.subscriptions.push(
    log,
    installation,
    findings,
    drawInline(supervisor, findings),
    showStatus(supervisor, findings),
    enableKeys(findings),
    registerCommands(supervisor, findings, log),
    vscode.window.onDidChangeVisibleTextEditors(startIfNeeded),
    vscode.window.onDidChangeVisibleNotebookEditors(startIfNeeded),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (supervisor.state === "idle") startIfNeeded();
      else if (needsRestart(change)) void supervisor.restart();
      else if (change.affectsConfiguration(SECTION)) void supervisor.client?.announceSettings();
    }),
  );
  startIfNeeded();
}

/** A notebook's Markdown cell has no editor until it is edited. */
function visibleDocuments(): vscode.TextDocument[] {
  const cells = vscode.window.visibleNotebookEditors.flatMap((it) => it.notebook.getCells());
  return [...vscode.window.visibleTextEditors, ...cells].map((it) => it.document);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
