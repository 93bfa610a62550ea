// What the server adds to the Language Server Protocol.

import { NotificationType, RequestType, type TextEdit } from "vscode-languageclient/node";

export const FIX_ALL = "source.fixAll.korrektur";
export const REJECT = "korrektur.reject";
export const LIST_CHOICES = "korrektur.listChoices";
export const UNDO_CHOICE = "korrektur.undoChoice";
export const PAUSE = "korrektur.pause";
export const RESUME = "korrektur.resume";

export interface Status {
  uri: string;
  version: number;
  state: "checking" | "done" | "failed" | "paused" | "excluded";
  /** The names of the models that the check had to do without. */
  missing?: string[];
  /** The service that sentences are sent to, if the models do not run on this computer. */
  remote?: string;
  /** Why the check failed. */
  error?: string;
}

export interface Info {
  version: string;
  device: string | null;
  languages: string[];
}

export interface DiagnosticData {
  severity?: "warning" | "note";
  /** `label` is the replacement without markup. There is no fix for a note, or where markup is in the way. */
  fix?: (TextEdit & { label: string }) | null;
}

export interface Choice {
  id: string;
  kind: "type" | "word" | "rejection";
  label: string;
  detail: string;
  /** The name of the project's folder, unless the choice is the user's own. */
  project?: string;
}

export function isSkipped(state: Status["state"] | undefined): state is "paused" | "excluded" {
  return state === "paused" || state === "excluded";
}

export const StatusNotification = new NotificationType<Status>("korrektur/status");
export const InfoRequest = new RequestType<{ uri: string }, Info, void>("korrektur/info");
