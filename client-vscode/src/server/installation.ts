// The server in the extension's storage: a virtual environment with the wheel that the .vsix brought.

import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { machineSettings } from "../settings";
import { forNotification, messageOf } from "../text";
import { withLock } from "./lock";
import { INSTALL, Problem, SHOW_LOG } from "./problem";
import { IS_WINDOWS, run, type CommandLine } from "./programs";
import { findPython, isUsable } from "./python";

declare const BUNDLED_WHEEL: { file: string; sha256: string }; // from scripts/build.ts

export class Installation {
  private readonly folder: string;
  private readonly python: string;
  /** Says what was installed. Two builds can share a version number, so it has the wheel's hash. */
  private readonly receipt: string;
  private readonly closing = new AbortController();

  constructor(
    storage: string,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = path.join(storage, "server");
    this.python = path.join(this.folder, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
    this.receipt = path.join(this.folder, "receipt.txt");
  }

  get command(): CommandLine {
    return [this.python, "-I", "-m", "korrektur", "serve"];
  }

  get exists(): boolean {
    return fs.existsSync(this.receipt);
  }

  async install(): Promise<void> {
    await this.change("Installing", async (report, signal) => {
      await this.create(report, signal);
      await this.fill(report, signal);
    });
  }

  async updateIfOutdated(): Promise<void> {
    if (this.isCurrent()) return;
    await this.change("Updating", async (report, signal) => {
      if (this.isCurrent()) return; // another window has done it
      if (!(await isUsable(this.python, signal))) await this.create(report, signal);
      fs.writeFileSync(this.receipt, "unfinished");
      await this.fill(report, signal);
    });
  }

  dispose(): void {
    this.closing.abort();
  }

  private isCurrent(): boolean {
    return this.exists && fs.readFileSync(this.receipt, "utf8") === BUNDLED_WHEEL.sha256 + extras();
  }

  private async create(report: (line: string) => void, signal: AbortSignal): Promise<void> {
    const python = await findPython(signal);
    report(`Creating ${this.folder} with ${python}`);
    await run([python, "-I", "-m", "venv", "--clear", this.folder], report, signal);
  }

  private async fill(report: (line: string) => void, signal: AbortSignal): Promise<void> {
    // Always by its path: on PyPI, the name may be anyone's.
    const wheel = path.join(__dirname, BUNDLED_WHEEL.file);
    const wanted = extras();
    const pip = [this.python, "-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"] as const;
    await run([...pip, "--force-reinstall", "--no-deps", wheel], report, signal);
    await run([...pip, "--prefer-binary", "--progress-bar=off", wheel + wanted], report, signal);
    fs.writeFileSync(this.receipt, BUNDLED_WHEEL.sha256 + wanted);
  }

  private async change(
    verb: string,
    work: (report: (line: string) => void, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const title = `${verb} Korrektur's server`;
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      const cancel = new AbortController();
      token.onCancellationRequested(() => cancel.abort());
      const signal = AbortSignal.any([cancel.signal, this.closing.signal]);
      const report = (line: string) => {
        this.log.info(line);
        const step = /^(?:Collecting [\w.-]+|Installing collected packages)/.exec(line);
        if (step) progress.report({ message: forNotification(step[0]) });
      };
      try {
        fs.mkdirSync(path.dirname(this.folder), { recursive: true });
        await withLock(`${this.folder}.lock`, signal, () => work(report, signal));
      } catch (error) {
        if (error instanceof Problem) throw error;
        if (signal.aborted) throw new Problem(`${title} was cancelled, so nothing is checked.`, [INSTALL], true);
        const message = `${title} failed. It needs to reach PyPI, and room on the disk. ${messageOf(error)}`;
        throw new Problem(message, [{ ...INSTALL, title: "Try Again" }, SHOW_LOG]);
      }
    });
  }
}

function extras(): string {
  return machineSettings().cuda ? "[cuda]" : "";
}
