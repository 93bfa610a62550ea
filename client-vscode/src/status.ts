// The status bar's item: whether the active document is checked, in which languages, and where the models run.

import * as vscode from "vscode";
import type { Findings } from "./findings";
import { InfoRequest, type Info } from "./protocol";
import { Problem } from "./server/problem";
import type { Supervisor } from "./server/supervisor";
import { isCheckable } from "./settings";
import { counted, forLabel } from "./text";

const LANGUAGES: Record<string, string> = { en: "English", nb: "Bokmål", nn: "Nynorsk" };

type Look = [icon: string, detail: string, tooltip: string];

export function showStatus(supervisor: Supervisor, findings: Findings): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "Korrektur";
  item.command = "korrektur.showMenu";
  const infos = new WeakMap<vscode.TextDocument, Info>();
  let wasPaused = false;

  function lookOf(document: vscode.TextDocument): Look {
    const { state } = supervisor;
    if (state instanceof Problem) return ["warning", state.isOffer ? "not installed" : "stopped", state.message];
    if (state !== "running") return ["loading~spin", "starting", "The server is starting."];
    const { missing = [], remote, error = "" } = findings.lastStatusOf(document) ?? {};
    const service = remote?.replace(/^https?:\/\//, "");
    const info = infos.get(document);
    const languages = info?.languages.map((it) => LANGUAGES[it] ?? it).join(", ");
    const sent = service && `sent to ${service}`;
    const detail = joined(languages, sent ?? info?.device?.toUpperCase());
    const without = missing.length ? ` Missing: ${missing.join(", ")}.` : "";
    switch (findings.stateOf(document)) {
      case "paused":
        return ["debug-pause", "paused", "This file is not checked until you resume."];
      case "excluded":
        return ["exclude", "excluded", "This file is not checked, since the setting “exclude” matches it."];
      case "failed":
        return ["warning", service ? `not checked by ${service}` : "failed", `The check failed: ${error}${without}`];
      case "done":
        return missing.length
          ? [
              "warning",
              joined(`${counted(missing.length, "model")} missing`, sent),
              `Fewer errors are found.${without}`,
            ]
          : ["book", detail, `Findings: ${findings.of(document).length}.`];
      default:
        return ["loading~spin", detail, "Checking."];
    }
  }

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const isPaused = document !== undefined && findings.stateOf(document) === "paused";
    if (isPaused !== wasPaused) void vscode.commands.executeCommand("setContext", "korrektur.isPaused", isPaused);
    wasPaused = isPaused;
    if (document && isCheckable(document)) show(lookOf(document));
    else item.hide();
  }

  function show([icon, detail, remark]: Look): void {
    const text = detail ? `Korrektur: ${detail}` : "Korrektur";
    item.text = `$(${icon}) ${forLabel(text)}`;
    item.tooltip = `${forLabel(remark)}\nClick for the menu.`;
    item.accessibilityInformation = { label: `${text}. ${remark}` };
    item.show();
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

function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
