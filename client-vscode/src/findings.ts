// Each document's findings, kept in place while it is edited, and how far the server has come with it.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { isSkipped, StatusNotification, type DiagnosticData, type Status } from "./protocol";
import type { Client } from "./server/client";
import type { Supervisor } from "./server/supervisor";
import { isCheckable } from "./settings";
import { Shown } from "./shown";

export interface Finding {
  /** What is underlined. For a missing word or mark, that is the word beside it. */
  range: vscode.Range;
  diagnostic: vscode.Diagnostic;
  /** Only worth a look. It has no fix, though it may have suggestions. */
  isNote: boolean;
  fix?: { range: vscode.Range; newText: string; label: string };
}

export class Findings {
  private readonly shown = new Map<vscode.TextDocument, Shown>();
  private readonly statuses = new Map<vscode.TextDocument, Status>();
  /** What the collection was last given, in a form that can be compared. */
  private readonly marked = new Map<vscode.TextDocument, string>();
  private readonly collection = vscode.languages.createDiagnosticCollection("korrektur");
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly published = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly following = new vscode.EventEmitter<vscode.TextDocumentChangeEvent>();
  private readonly subscriptions: vscode.Disposable;
  /** A document's findings or state have changed. */
  readonly onDidChange = this.changed.event;
  /** The server has sent findings for a document's present text. */
  readonly onDidPublish = this.published.event;
  /** A document has changed, and its findings are still those from before. */
  readonly onWillFollow = this.following.event;

  constructor(private readonly supervisor: Supervisor) {
    this.subscriptions = vscode.Disposable.from(
      this.collection,
      supervisor.onDidCreateClient((client) => this.listenTo(client)),
      supervisor.onDidChange(() => {
        if (!supervisor.client) for (const document of vscode.workspace.textDocuments) this.forget(document);
      }),
      vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
      vscode.workspace.onDidCloseTextDocument((document) => this.forget(document)),
    );
  }

  /** In the order of the text. */
  of(document: vscode.TextDocument): readonly Finding[] {
    return this.shown.get(document)?.findings ?? [];
  }

  /** Nothing if no check of the document is to be expected. */
  stateOf(document: vscode.TextDocument): Status["state"] | undefined {
    const status = this.statuses.get(document);
    if (status && (status.version === document.version || isSkipped(status.state))) return status.state;
    return this.supervisor.client && !document.isClosed && isCheckable(document) ? "checking" : undefined;
  }

  /** It may be for an earlier version. */
  lastStatusOf(document: vscode.TextDocument): Status | undefined {
    return this.statuses.get(document);
  }

  /** Waits until that holds of the findings and their states. */
  async until(holds: () => boolean, cancelling?: vscode.CancellationToken): Promise<void> {
    let wake: (() => void) | undefined;
    const listeners = [this.onDidChange(() => wake?.()), cancelling?.onCancellationRequested(() => wake?.())];
    while (!holds() && !cancelling?.isCancellationRequested) await new Promise<void>((resolve) => (wake = resolve));
    for (const listener of listeners) listener?.dispose();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private listenTo(client: Client): void {
    const convert = client.protocol2CodeConverter;
    const find = (uri: string) => vscode.workspace.textDocuments.find((it) => client.identify(it).uri === uri);

    // In place of the library's handler, which ignores the version and so misplaces findings that come late.
    client.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, version, diagnostics }) => {
      const document = find(uri);
      if (!document || version !== document.version) return;
      const findings = diagnostics.map((sent): Finding => {
        const diagnostic = convert.asDiagnostic(sent);
        const { fix, severity } = (sent.data ?? {}) as DiagnosticData;
        return {
          range: diagnostic.range,
          diagnostic,
          isNote: severity === "note",
          ...(fix && { fix: { ...fix, range: convert.asRange(fix.range) } }),
        };
      });
      this.update(document, (shown) => shown.publish(findings));
      this.published.fire(document);
    });
    client.onNotification(StatusNotification, (status) => {
      const document = find(status.uri);
      if (!document) return;
      // A second check of one version comes of a rejection or a setting, which may take findings away.
      const isAgain = this.statuses.get(document)?.version === status.version;
      this.statuses.set(document, status);
      const settles = status.version === document.version && (isAgain || status.state !== "checking");
      if (settles) this.update(document, (shown) => shown.settle());
      else this.changed.fire(document);
    });
  }

  /** A finding goes as soon as its text is edited, and the others stay, so that nothing flickers. */
  private follow(event: vscode.TextDocumentChangeEvent): void {
    const { document, contentChanges } = event;
    if (!contentChanges.length || !this.shown.has(document)) return;
    this.following.fire(event);
    this.update(document, (shown) => shown.follow(contentChanges));
  }

  private update(document: vscode.TextDocument, change: (shown: Shown) => void): void {
    const shown = this.shown.get(document) ?? new Shown();
    this.shown.set(document, shown);
    change(shown);
    const diagnostics = shown.findings.map(({ diagnostic, range }) => Object.assign(diagnostic, { range }));
    const marks = JSON.stringify([document.version, diagnostics.map((it) => [it.range, it.message, it.severity])]);
    // Setting them, even to the same, cancels a Quick Fix menu that is about to open.
    if (marks !== this.marked.get(document)) this.collection.set(document.uri, diagnostics);
    this.marked.set(document, marks);
    this.changed.fire(document);
  }

  private forget(document: vscode.TextDocument): void {
    this.shown.delete(document);
    this.statuses.delete(document);
    this.marked.delete(document);
    this.collection.delete(document.uri);
    this.changed.fire(document);
  }
}
