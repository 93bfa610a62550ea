// Why there is no server, and what mends it.

import * as vscode from "vscode";
import { forNotification } from "../text";

export interface Remedy {
  title: string;
  command: string;
  argument?: string;
}

export const INSTALL: Remedy = { title: "Install", command: "korrektur.install" };
export const REINSTALL: Remedy = { ...INSTALL, title: "Reinstall" };
export const RESTART: Remedy = { title: "Restart", command: "korrektur.restart" };
export const SHOW_LOG: Remedy = { title: "Show Log", command: "korrektur.showLog" };
export const SETTINGS: Remedy = {
  title: "Open Settings",
  command: "workbench.action.openSettings",
  argument: "korrektur.server",
};

export class Problem extends Error {
  private endMessage?: () => void;

  constructor(
    message: string,
    readonly remedies: Remedy[],
    /** Nothing is wrong: the server is only not installed yet. */
    readonly isOffer = false,
  ) {
    super(message);
  }

  async show(): Promise<void> {
    const message = forNotification(this.message);
    if (this.isOffer) {
      const chosen = await vscode.window.showInformationMessage(message, ...this.remedies);
      if (chosen) await vscode.commands.executeCommand(chosen.command, chosen.argument);
      return;
    }
    // An error's message stays until it is closed by hand. Only that of a progress can be taken back, and it has no
    // buttons but Cancel.
    this.withdraw();
    const title = `${message} ${this.remedies.map(asLink).join(" · ")}`;
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (progress, cancelling) =>
        new Promise<void>((resolve) => {
          progress.report({ increment: 0 }); // which stills its bar
          this.endMessage = resolve;
          cancelling.onCancellationRequested(() => resolve());
        }),
    );
  }

  /** Takes its message away. */
  withdraw(): void {
    this.endMessage?.();
  }
}

function asLink({ title, command, argument }: Remedy): string {
  const query = argument === undefined ? "" : `?${encodeURIComponent(JSON.stringify([argument]))}`;
  return `[${title}](command:${command}${query})`;
}
