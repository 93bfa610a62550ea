// What the server adds to the Language Server Protocol.

import { NotificationType, RequestType, type TextEdit } from "vscode-languageclient/node";

export const FIX_ALL = "source.fixAll.korrektur";
export const REJECT = "korrektur.reject";
export const LIST_REJECTIONS = "korrektur.listRejections";
export const UNDO_REJECTION = "korrektur.undoRejection";

export interface Status {
  uri: string;
  version: number;
  state: "checking" | "done" | "failed";
  /** The names of the models that the check had to do without. */
  missing?: string[];
}

export interface Info {
  version: string;
  device: string | null;
  languages: string[];
  /** The service that sentences are sent to, if the models do not run on this computer. */
  remote?: string;
}

export interface DiagnosticData {
  severity?: "warning" | "note";
  /** `label` is the replacement without markup. There is no fix for a note, or where markup is in the way. */
  fix?: (TextEdit & { label: string }) | null;
}

export interface Rejection {
  id: string;
  language: string;
  before: string;
  original: string;
  replacement: string;
  after: string;
}

export const StatusNotification = new NotificationType<Status>("korrektur/status");
export const InfoRequest = new RequestType<{ uri: string }, Info, void>("korrektur/info");
