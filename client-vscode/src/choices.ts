// Lists what the writer has said no to, and undoes what they pick.

import * as vscode from "vscode";
import { LIST_CHOICES, UNDO_CHOICE, type Choice } from "./protocol";
import type { Client } from "./server/client";
import { counted, forLabel } from "./text";

const KINDS = {
  type: { heading: "Types turned off", icon: "mute" },
  word: { heading: "Words added", icon: "book" },
  rejection: { heading: "Suggestions rejected", icon: "circle-slash" },
};

type Item = vscode.QuickPickItem & { id?: string };

export async function showChoices(client: Client, onlyKind?: Choice["kind"]): Promise<string | undefined> {
  const all = ((await client.execute(LIST_CHOICES)) ?? []) as Choice[];
  const choices = all.filter(({ kind }) => !onlyKind || kind === onlyKind);
  if (!choices.length) {
    const none = onlyKind ? "rejected no suggestions" : "rejected nothing, added no word and turned off no type";
    void vscode.window.showInformationMessage(`Korrektur: You have ${none}.`);
    return undefined;
  }
  const items = choices.flatMap((choice, index): Item[] => {
    const heading = { label: KINDS[choice.kind].heading, kind: vscode.QuickPickItemKind.Separator };
    return choice.kind === choices[index - 1]?.kind ? [itemOf(choice)] : [heading, itemOf(choice)];
  });
  const picked = await vscode.window.showQuickPick(items, {
    title: "Korrektur: Undo Choices",
    placeHolder: "Tick those to undo",
    canPickMany: true,
    matchOnDescription: true,
  });
  for (const { id } of picked ?? []) await client.execute(UNDO_CHOICE, id);
  return picked?.length ? `Undid ${counted(picked.length, "choice")}.` : undefined;
}

function itemOf({ id, kind, label, detail, project }: Choice): Item {
  const where = project === undefined ? "all projects" : `only in ${project}`;
  return {
    id,
    label: `$(${KINDS[kind].icon}) ${forLabel(label)}`,
    description: forLabel([detail, where].filter(Boolean).join(" · ")),
  };
}
