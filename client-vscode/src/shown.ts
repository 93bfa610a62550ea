// Which of one document's findings are shown, from the server's publications and the writer's changes.

import type * as vscode from "vscode";
import { carried, isFixedBy, moved, touches, writtenBy } from "./carrying";
import type { Finding } from "./findings";

export class Shown {
  /** In the order of the text. */
  findings: readonly Finding[] = [];
  /** The server's last word on the present text. */
  private published?: Finding[];
  /** What accepting has written since the last finished check. */
  private accepted: vscode.Range[] = [];

  follow(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    this.published = undefined;
    for (const change of changes) {
      const isAcceptance = this.findings.some((it) => isFixedBy(it, change));
      this.findings = this.findings.flatMap((it) => carried(it, change, isAcceptance) ?? []);
      this.accepted = this.accepted
        .filter((it) => isAcceptance || !touches(it, change.range))
        .map((it) => moved(it, change));
      if (isAcceptance) this.accepted.push(writtenBy(change));
    }
  }

  /**
   * The server sees only whole texts, and has to guess what was accepted. So until it has checked the result, it may
   * add findings, but neither take one from under the writer's fingers nor bring back one that is accepted.
   */
  publish(findings: Finding[]): void {
    this.published = findings;
    this.show(this.accepted.length ? [...this.findings, ...this.newAmong(findings)] : findings);
  }

  /** The server has checked the present text. */
  settle(): void {
    this.accepted = [];
    if (this.published) this.show(this.published);
  }

  private newAmong(findings: Finding[]): Finding[] {
    const taken = [...this.accepted, ...this.findings.map((it) => it.range)];
    return findings.filter(({ range, fix }) => {
      const reach = range.union(fix?.range ?? range);
      return !taken.some((it) => touches(it, reach));
    });
  }

  private show(findings: Finding[]): void {
    this.findings = findings.toSorted(
      (a, b) => a.range.start.compareTo(b.range.start) || a.range.end.compareTo(b.range.end),
    );
  }
}
