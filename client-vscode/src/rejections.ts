// Lists the rejected suggestions, and undoes those that the writer picks.

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { LIST_REJECTIONS, UNDO_REJECTION, type Rejection } from "./protocol";
import type { Client } from "./server/client";
import { forLabel } from "./text";

export async function showRejections(client: Client): Promise<void> {
  const execute = (command: string, ...args: string[]) =>
    client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  const rejections = ((await execute(LIST_REJECTIONS)) ?? []) as Rejection[];
  if (!rejections.length) {
    void vscode.window.showInformationMessage("Korrektur: You have rejected no suggestions.");
    return;
  }
  const items = rejections.map(({ id, before, original, replacement, after }) => ({
    id,
    label: forLabel(
      !original ? `Add “${replacement}”` : replacement ? `${original} → ${replacement}` : `Remove “${original}”`,
    ),
    description: forLabel(`… ${[before, original, after].filter(Boolean).join(" ")} …`),
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    title: "Rejected Suggestions",
    placeHolder: "Tick those that Korrektur may suggest again",
    canPickMany: true,
    matchOnDescription: true,
  });
  for (const { id } of chosen ?? []) await execute(UNDO_REJECTION, id);
}
