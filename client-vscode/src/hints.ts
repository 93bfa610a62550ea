// Gives VS Code inlay hints, and sees that it fetches them when they change.

import * as vscode from "vscode";

const FIRST_REMINDER_MS = 200;
const LAST_REMINDER_MS = 60_000;

export class Hints implements vscode.InlayHintsProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly unfetched = new Set<vscode.TextDocument>();
  private readonly registration: vscode.Disposable;
  private reminder?: NodeJS.Timeout;
  readonly onDidChangeInlayHints = this.changed.event;

  constructor(private readonly hintsOf: (document: vscode.TextDocument) => vscode.InlayHint[]) {
    this.registration = vscode.languages.registerInlayHintsProvider("*", this);
  }

  provideInlayHints(document: vscode.TextDocument, range: vscode.Range): vscode.InlayHint[] {
    this.unfetched.delete(document);
    return this.hintsOf(document).filter((it) => range.contains(it.position));
  }

  refresh(document: vscode.TextDocument): void {
    this.unfetched.add(document);
    this.announce(FIRST_REMINDER_MS);
  }

  dispose(): void {
    clearTimeout(this.reminder);
    this.registration.dispose();
  }

  /** VS Code does not listen while it waits for any extension's hints, so it is told again until it asks. */
  private announce(wait: number): void {
    clearTimeout(this.reminder);
    if (wait > LAST_REMINDER_MS) this.unfetched.clear();
    if (!this.unfetched.size) return;
    this.changed.fire();
    this.reminder = setTimeout(() => this.announce(1.5 * wait), wait);
  }
}
