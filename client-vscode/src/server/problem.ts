// Why there is no server, and the buttons that mend it.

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
  constructor(
    message: string,
    private readonly remedies: Remedy[],
    /** Nothing is wrong: the server is only not installed yet. */
    readonly isOffer = false,
  ) {
    super(message);
  }

  async show(): Promise<void> {
    const show = this.isOffer ? vscode.window.showInformationMessage : vscode.window.showErrorMessage;
    const chosen = await show(forNotification(this.message), ...this.remedies);
    if (chosen) await vscode.commands.executeCommand(chosen.command, chosen.argument);
  }
}
