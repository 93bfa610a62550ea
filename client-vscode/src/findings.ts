// Each document's findings, kept in place while it is edited, and how far the server has come with it.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { StatusNotification, type DiagnosticData, type Status } from "./protocol";
import { moved } from "./ranges";
import type { Client } from "./server/client";
import type { Supervisor } from "./server/supervisor";

export interface Finding {
  /** What is underlined. For a missing word or mark, that is the word beside it. */
  range: vscode.Range;
  diagnostic: vscode.Diagnostic;
  fix?: { range: vscode.Range; newText: string; label: string };
}

export class Findings {
  private readonly findings = new Map<vscode.TextDocument, Finding[]>();
  private readonly statuses = new Map<vscode.TextDocument, Status>();
  private readonly collection = vscode.languages.createDiagnosticCollection("korrektur");
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly published = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;
  /** A document's findings or state have changed. */
  readonly onDidChange = this.changed.event;
  /** The server has sent findings for a document's present text. */
  readonly onDidPublish = this.published.event;

  constructor(supervisor: Supervisor) {
    this.subscriptions = vscode.Disposable.from(
      this.collection,
      supervisor.onDidCreateClient((client) => this.listenTo(client)),
      supervisor.onDidChange(() => {
        if (!supervisor.client) for (const document of this.statuses.keys()) this.forget(document);
      }),
      vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
      vscode.workspace.onDidCloseTextDocument((document) => this.forget(document)),
    );
  }

  /** In the order of the text. */
  of(document: vscode.TextDocument): readonly Finding[] {
    return this.findings.get(document) ?? [];
  }

  /** Nothing if the server does not have the document. */
  stateOf(document: vscode.TextDocument): Status["state"] | undefined {
    const status = this.statuses.get(document);
    return status && (status.version === document.version ? status.state : "checking");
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
        const fix = (sent.data as DiagnosticData | undefined)?.fix;
        return {
          range: diagnostic.range,
          diagnostic,
          ...(fix && { fix: { ...fix, range: convert.asRange(fix.range) } }),
        };
      });
      findings.sort((a, b) => a.range.start.compareTo(b.range.start) || a.range.end.compareTo(b.range.end));
      this.set(document, findings);
      this.published.fire(document);
    });
    client.onNotification(StatusNotification, (status) => {
      const document = find(status.uri);
      if (!document) return;
      this.statuses.set(document, status);
      this.changed.fire(document);
    });
  }

  /** A finding goes as soon as its text is edited, and the others stay, so that nothing flickers. */
  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!contentChanges.length || !this.findings.has(document)) return;
    const kept = this.of(document).flatMap(({ range: old, diagnostic, fix }): Finding[] => {
      const range = moved(old, contentChanges);
      const fixRange = fix && moved(fix.range, contentChanges);
      if (!range || (fix && !fixRange)) return [];
      return [{ range, diagnostic, fix: fix && fixRange && { ...fix, range: fixRange } }];
    });
    this.set(document, kept);
  }

  private set(document: vscode.TextDocument, findings: Finding[]): void {
    this.findings.set(document, findings);
    const diagnostics = findings.map(({ diagnostic, range }) => Object.assign(diagnostic, { range }));
    this.collection.set(document.uri, diagnostics);
    this.changed.fire(document);
  }

  private forget(document: vscode.TextDocument): void {
    this.findings.delete(document);
    this.statuses.delete(document);
    this.collection.delete(document.uri);
    this.changed.fire(document);
  }
}
