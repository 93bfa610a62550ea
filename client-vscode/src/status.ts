// The status bar's item: the active document's languages, the device, and whether the server is busy.

import * as vscode from "vscode";
import type { Findings } from "./findings";
import { InfoRequest, type Info } from "./protocol";
import { Problem } from "./server/problem";
import type { Supervisor } from "./server/supervisor";
import { isCheckable } from "./settings";
import { counted, forLabel } from "./text";

const LANGUAGES: Record<string, string> = { en: "English", nb: "Bokmål" };

export function showStatus(supervisor: Supervisor, findings: Findings): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "Korrektur";
  const infos = new WeakMap<vscode.TextDocument, Info>();

  function set(icon: string, detail: string, tooltip: string, command = "korrektur.showLog"): void {
    const text = detail ? `Korrektur: ${detail}` : "Korrektur";
    item.text = `$(${icon}) ${text}`;
    item.tooltip = tooltip;
    item.command = command;
    item.accessibilityInformation = { label: `${text}. ${tooltip}` };
    item.show();
  }

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const { state } = supervisor;
    if (!document || !isCheckable(document)) {
      item.hide();
    } else if (state instanceof Problem) {
      set(
        "warning",
        state.isOffer ? "not installed" : "stopped",
        `${state.message} Click to try again.`,
        "korrektur.restart",
      );
    } else if (state !== "running") {
      set("loading~spin", "starting", "Click for the log.");
    } else {
      const info = infos.get(document);
      const languages = info?.languages.map((it) => LANGUAGES[it] ?? it).join(", ");
      const service = info?.remote && forLabel(info.remote.replace(/^https?:\/\//, ""));
      const detail = [languages, service ? `sent to ${service}` : info?.device?.toUpperCase()]
        .filter(Boolean)
        .join(" · ");
      const check = findings.stateOf(document);
      const missing = findings.missingFor(document);
      const without = `Missing: ${forLabel(missing.join(", "))}. Click for the log.`;
      if (check === "failed" && service)
        set("warning", `not checked by ${service}`, "The check failed. Click for the log.");
      else if (check === "failed")
        set("warning", "failed", `The check failed. ${missing.length ? without : "Click for the log."}`);
      else if (check === "done" && missing.length)
        set("warning", `${counted(missing.length, "model")} missing`, `Fewer errors are found. ${without}`);
      else if (check === "done") set("book", detail, `Findings: ${findings.of(document).length}. Click for the log.`);
      else set("loading~spin", detail, "Checking. Click for the log.");
    }
  }

  async function askForInfo(document: vscode.TextDocument): Promise<void> {
    const { client } = supervisor;
    const info = await client?.sendRequest(InfoRequest, client.identify(document)).catch(() => undefined);
    if (info) infos.set(document, info);
    update();
  }

  return vscode.Disposable.from(
    item,
    supervisor.onDidChange(update),
    findings.onDidChange(update),
    findings.onDidPublish(askForInfo),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // also sent when a document's language is changed
  );
}
