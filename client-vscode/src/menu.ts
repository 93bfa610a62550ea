// The menu that the status bar's item opens.

import * as vscode from "vscode";
import type { Findings } from "./findings";
import { Problem, RESTART, SETTINGS, SHOW_LOG, type Remedy } from "./server/problem";
import type { Supervisor } from "./server/supervisor";
import { SECTION } from "./settings";

const PAUSE: Remedy = { title: "Pause in This File", command: "korrektur.pauseFile" };
const RESUME: Remedy = { title: "Resume in This File", command: "korrektur.resumeFile" };
const ACCEPT_ALL: Remedy = { title: "Accept All Suggestions in File", command: "korrektur.fixAll" };
const CHOICES: Remedy = { title: "List and Undo Choices", command: "korrektur.showChoices" };
const ALWAYS = [{ ...SETTINGS, argument: `@id:${SECTION}.*` }, SHOW_LOG, { ...RESTART, title: "Restart Server" }];

export async function showMenu(supervisor: Supervisor, findings: Findings): Promise<void> {
  const { state } = supervisor;
  const entries = state instanceof Problem ? state.remedies : [...forActiveFile(findings), CHOICES, ...ALWAYS];
  // A click has moved the focus to the status bar, and the menu would give it back there.
  await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  const chosen = await vscode.window.showQuickPick(
    entries.map((it) => ({ ...it, label: it.title })),
    { title: "Korrektur", placeHolder: state instanceof Problem ? state.message : undefined },
  );
  if (chosen) await vscode.commands.executeCommand(chosen.command, chosen.argument);
}

function forActiveFile(findings: Findings): Remedy[] {
  const document = vscode.window.activeTextEditor?.document;
  const state = document && findings.stateOf(document);
  if (!state || state === "excluded") return [];
  if (state === "paused") return [RESUME];
  return findings.of(document).some((it) => it.fix) ? [PAUSE, ACCEPT_ALL] : [PAUSE];
}
