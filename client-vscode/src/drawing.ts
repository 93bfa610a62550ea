// What to strike through for a finding, and what to show beside it.

import type * as vscode from "vscode";
import type { Finding } from "./findings";

export interface Addition {
  at: vscode.Position;
  text: string;
  /** The gaps on either side, in characters. */
  left: number;
  right: number;
}

export function drawingOf(
  { range, fix }: Finding,
  document: vscode.TextDocument,
): { struck?: vscode.Range; added?: Addition } {
  if (!fix) return {};
  const { label, newText } = fix;
  const old = document.getText(fix.range);
  if (old.trim())
    return { struck: range, added: label ? { at: range.end, text: label, left: 0.4, right: 0 } : undefined };

  // Only spaces change, or something is missing. The underlined word is then right as it is.
  if (!label && newText.length <= old.length) return { struck: fix.range };
  const gap = (space: RegExp) => (label && space.test(newText) && !space.test(old) ? 1 : 0);
  const at = /^\s/.test(newText) ? fix.range.end : fix.range.start;
  return { added: { at, text: label || "␣", left: gap(/^\s/), right: gap(/\s$/) } };
}
