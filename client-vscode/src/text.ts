// VS Code reads markup in places that look like plain text. These keep a writer's or a workspace's words inert.

/** A notification makes `[label](command:…)` a link that runs the command. */
export function forNotification(text: string): string {
  return text.replaceAll("](", "] (");
}

/** A list or the status bar makes `$(name)` an icon. */
export function forLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** A decoration becomes a CSS string. VS Code escapes its quotes, but a form feed would end it too. */
export function forDecoration(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, "\u00a0");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
