// The commands of package.json. The language client registers the server's own, such as `korrektur.reject`.

import * as vscode from "vscode";
import { accept, fixAll, reject, setPaused, type Remark } from "./actions";
import { showChoices } from "./choices";
import type { Findings } from "./findings";
import { registerInTurn } from "./keys";
import { showMenu } from "./menu";
import { findingAtCursor, goTo } from "./navigation";
import type { Client } from "./server/client";
import { Problem } from "./server/problem";
import type { Supervisor } from "./server/supervisor";
import { forNotification, messageOf } from "./text";

const REMARK_MS = 4_000;

export function registerCommands(
  supervisor: Supervisor,
  findings: Findings,
  log: vscode.OutputChannel,
): vscode.Disposable {
  async function withServer(work: (client: Client) => Promise<void>): Promise<void> {
    if (supervisor.state instanceof Problem) return supervisor.state.show();
    const client = await supervisor.started();
    try {
      if (client) await work(client);
    } catch (error) {
      // A crash has its own message.
      if (client?.isRunning()) void vscode.window.showErrorMessage(forNotification(`Korrektur: ${messageOf(error)}`));
    }
  }

  const keys = registerInTurn({
    "korrektur.next": (editor) => goTo("next", findings, editor),
    "korrektur.previous": (editor) => goTo("previous", findings, editor),
    "korrektur.accept": (editor) => accept(findings, editor).then(say),
    // These wait for the server, which the next key must not.
    "korrektur.rejectSuggestion": (editor) => {
      const finding = findingAtCursor(findings, editor);
      void withServer((client) => reject(client, findings, editor.document, finding).then(say));
    },
    "korrektur.fixAll": ({ document }) => void withServer(() => fixAll(findings, document).then(say)),
    "korrektur.pauseFile": ({ document }) => void withServer((client) => setPaused(client, document, true).then(say)),
    "korrektur.resumeFile": ({ document }) => void withServer((client) => setPaused(client, document, false).then(say)),
  });
  const commands = {
    showChoices: () => withServer((client) => showChoices(client).then(say)),
    showRejections: () => withServer((client) => showChoices(client, "rejection").then(say)),
    showMenu: () => showMenu(supervisor, findings),
    restart: () => supervisor.restart(),
    install: () => supervisor.restart({ installs: true }),
    showLog: () => log.show(true),
  };
  return vscode.Disposable.from(
    keys,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`korrektur.${name}`, run)),
  );
}

function say(remark: Remark): void {
  if (remark) vscode.window.setStatusBarMessage(`Korrektur: ${remark}`, REMARK_MS);
}
