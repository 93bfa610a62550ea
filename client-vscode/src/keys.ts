// The commands that a writer presses in quick succession. Each must act on what the one before it has left.

import * as vscode from "vscode";

const REHEARSAL = Symbol("rehearsal");

type Work = (editor: vscode.TextEditor) => Promise<void> | void;

export function registerInTurn(commands: Record<string, Work>): vscode.Disposable {
  const waiting: (() => void)[] = [];

  async function run(work: Work): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return;
    const isFirst = waiting.length === 0;
    const turn = new Promise<void>((resolve) => waiting.push(resolve));
    if (!isFirst) await turn;
    try {
      await work(editor);
    } finally {
      waiting.shift();
      waiting[0]?.();
    }
  }

  return vscode.Disposable.from(
    ...Object.entries(commands).map(([id, work]) => {
      const command = vscode.commands.registerCommand(id, (why: unknown) => why === REHEARSAL || run(work));
      // VS Code holds back a command's first use to activate extensions for it, and other keys would overtake it.
      void vscode.commands.executeCommand(id, REHEARSAL);
      return command;
    }),
  );
}
