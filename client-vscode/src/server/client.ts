// The language client, and where it departs from the library's defaults.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { FIX_ALL } from "../protocol";
import { documentSelector, isNamedOnSave, SECTION, serverSettings } from "../settings";
import { forNotification } from "../text";

const middleware: lsp.Middleware = {
  workspace: {
    configuration: ({ items }) =>
      items.map(({ scopeUri }) => serverSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
  },
  // inline.ts shows the same, and strikes the wrong text through.
  provideInlayHints: () => [],
  // Many have `source.fixAll` on save for their code. That must not rewrite their prose unseen.
  provideCodeActions: (document, range, context, token, next) => {
    const isSaving =
      context.triggerKind === vscode.CodeActionTriggerKind.Automatic &&
      context.only?.contains(vscode.CodeActionKind.Empty.append(FIX_ALL));
    return isSaving && !isNamedOnSave(FIX_ALL, document) ? [] : next(document, range, context, token);
  },
};

async function show({
  type,
  message,
  actions = [],
}: lsp.ShowMessageRequestParams): Promise<lsp.MessageActionItem | null> {
  const text = forNotification(message); // it may quote a workspace's files
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const isWarning = type === lsp.MessageType.Warning;
  const showAs =
    type === lsp.MessageType.Error ? showErrorMessage : isWarning ? showWarningMessage : showInformationMessage;
  return (await showAs(text, ...actions)) ?? null;
}

export class Client extends lsp.LanguageClient {
  constructor(streams: lsp.StreamInfo, log: vscode.LogOutputChannel) {
    super(SECTION, "Korrektur", () => Promise.resolve(streams), {
      documentSelector: documentSelector(),
      outputChannel: log,
      middleware,
      textSynchronization: { delayOpenNotifications: true },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
        closed: () => ({ action: lsp.CloseAction.DoNotRestart, handled: true }),
      },
    });
    // The log has the server's standard error, which says all of this and more.
    this.onNotification(lsp.LogMessageNotification.type, () => undefined);
    this.onNotification(lsp.ShowMessageNotification.type, (params) => void show(params));
    this.onRequest(lsp.ShowMessageRequest.type, show);
  }

  /** Only logs. The library would show several messages for one crash, none with a remedy. */
  override error(message: string, data?: unknown): void {
    // Its complaints about a server that is gone would bury that server's own last words.
    if (this.isRunning()) super.error(message, data, false);
    else this.debug(message, data, false);
  }

  identify(document: vscode.TextDocument): lsp.TextDocumentIdentifier {
    return this.code2ProtocolConverter.asTextDocumentIdentifier(document);
  }

  execute(command: string, ...args: unknown[]): Promise<unknown> {
    return this.sendRequest(lsp.ExecuteCommandRequest.type, { command, arguments: args });
  }

  /** The server then pulls the settings of each folder. */
  async announceSettings(): Promise<void> {
    await this.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: null });
  }
}
