// The `korrektur` section. A name with a further dot is the extension's own, and the others are the server's.

import * as vscode from "vscode";
import { contributes } from "../package.json";

export const SECTION = "korrektur";

// Not `git` and the like, whose documents are old versions that nobody can mend.
const SCHEMES = ["file", "untitled", "vscode-scm"];
const CELL_SCHEME = "vscode-notebook-cell";

const SERVER_NAMES = contributes.configuration
  .flatMap((group) => Object.keys(group.properties))
  .map((name) => name.slice(SECTION.length + 1))
  .filter((name) => !name.includes("."));

/** As in the server, a workspace cannot allow what the user has forbidden. */
const BINDING_VALUES: Partial<Record<string, boolean>> = { download: false, commercial: true };

/**
 * Only those that are set. VS Code unsets a setting that is given its default, so a default is null, which leaves the
 * choice to korrektur.toml, and every other value can override that file.
 */
export function serverSettings(folder: vscode.Uri | undefined): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration(SECTION, folder);
  const settings: Record<string, unknown> = {};
  for (const name of SERVER_NAMES) {
    const set = section.inspect(name);
    const values = [set?.workspaceFolderValue, set?.workspaceValue, set?.globalValue];
    const binding = BINDING_VALUES[name];
    settings[name] =
      binding !== undefined && values.includes(binding) ? binding : values.find((it) => it !== undefined);
  }
  return settings;
}

/** These choose what is run, so they are machine-scoped, and a workspace's values are never read. */
export function machineSettings(): { path: string; python: string; cuda: boolean } {
  const own = (name: string) => vscode.workspace.getConfiguration(`${SECTION}.server`).inspect(name)?.globalValue;
  const text = (value: unknown) => (typeof value === "string" ? value.trim() : "");
  return { path: text(own("path")), python: text(own("python")), cuda: own("cuda") === true };
}

export function documentSelector(): { scheme: string; language: string }[] {
  const section = vscode.workspace.getConfiguration(`${SECTION}.check`);
  const languages = [section.get("documents"), section.get("comments")].flat().filter((it) => typeof it === "string");
  const cells = languages.includes("markdown") ? [{ scheme: CELL_SCHEME, language: "markdown" }] : [];
  return [...SCHEMES.flatMap((scheme) => languages.map((language) => ({ scheme, language }))), ...cells];
}

export function isCheckable(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documentSelector(), document) > 0;
}

export function needsRestart(change: vscode.ConfigurationChangeEvent): boolean {
  return ["server", "check"].some((group) => change.affectsConfiguration(`${SECTION}.${group}`));
}

/** Whether `editor.codeActionsOnSave`, in either of its forms, names that very kind of action. */
export function isNamedOnSave(kind: string, document: vscode.TextDocument): boolean {
  const onSave = vscode.workspace.getConfiguration("editor", document).get<object | null>("codeActionsOnSave");
  return Array.isArray(onSave) ? onSave.includes(kind) : Object.hasOwn(onSave ?? {}, kind);
}
