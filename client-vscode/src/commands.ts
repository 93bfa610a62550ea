// The commands of package.json. The language client registers the server's own, such as `korrektur.reject`.

import * as vscode from "vscode";
import { accept, fixAll, reject } from "./actions";
import type { Findings } from "./findings";
import { goTo } from "./navigation";
import { showRejections } from "./rejections";
import type { Client } from "./server/client";
import { Problem } from "./server/problem";
import type { Supervisor } from "./server/supervisor";
import { forNotification, messageOf } from "./text";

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

  const inEditor = (work: (editor: vscode.TextEditor) => unknown) => () => {
    const editor = vscode.window.activeTextEditor;
    return editor && work(editor);
  };

  const commands = {
    accept: inEditor((editor) => withServer((client) => accept(client, findings, editor))),
    rejectSuggestion: inEditor((editor) => withServer((client) => reject(client, findings, editor))),
    fixAll: inEditor((editor) => withServer((client) => fixAll(client, editor))),
    next: inEditor((editor) => goTo("next", findings, editor)),
    previous: inEditor((editor) => goTo("previous", findings, editor)),
    showRejections: () => withServer(showRejections),
    restart: () => supervisor.restart(),
    install: () => supervisor.restart({ installs: true }),
    showLog: () => log.show(true),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`korrektur.${name}`, run)),
  );
}
