// One run of the server: its process and its client.

import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type * as vscode from "vscode";
import { messageOf } from "../text";
import { Client } from "./client";
import type { Located } from "./locate";
import { Problem, RESTART, SHOW_LOG } from "./problem";
import { eachLine, launch } from "./programs";

const LONGEST_START_MS = 120_000;
const LAST_WORDS_MS = 1_000;

export class Session {
  readonly client: Client;
  private readonly process: ChildProcessWithoutNullStreams;
  /** Says how the process ended. */
  private readonly ended: Promise<string>;
  private isOver = false;

  constructor(
    private readonly server: Located,
    log: vscode.LogOutputChannel,
    private readonly onProblem: (problem: Problem) => void,
  ) {
    log.info(`Starting ${server.command.join(" ")}`);
    this.process = launch(server.command);
    this.client = new Client({ reader: this.process.stdout, writer: this.process.stdin }, log);
    eachLine(this.process.stderr, (line) => log.info(line));
    this.ended = new Promise((resolve) => {
      this.process.on("error", (error) => resolve(error.message));
      this.process.on("exit", (status, signal) => resolve(signal ?? `exit status ${String(status)}`));
    });
  }

  /** Whether it started. A failure, now or later, is reported once. */
  async start(): Promise<boolean> {
    const failToStart = (cause: string) => {
      const { advice, remedy } = this.server;
      this.fail(new Problem(`Korrektur's server did not start (${cause}). ${advice}`, [remedy, SHOW_LOG]));
    };
    let timer = setTimeout(failToStart, LONGEST_START_MS, "it does not answer");
    const started = this.client.start().then(
      () => undefined,
      // If the process is ending, its status says more than the broken connection does.
      (error: unknown) =>
        new Promise<string>((resolve) => {
          clearTimeout(timer);
          timer = setTimeout(resolve, LAST_WORDS_MS, messageOf(error));
        }),
    );
    const failure = await Promise.race([started, this.ended]);
    clearTimeout(timer);
    if (failure !== undefined) failToStart(failure);
    void this.ended.then((cause) => {
      const message = `Korrektur's server stopped (${cause}). Restart it; if it stops again, the log may say why.`;
      this.fail(new Problem(message, [RESTART, SHOW_LOG]));
    });
    return !this.isOver;
  }

  async stop(): Promise<void> {
    this.isOver = true;
    // The client logs it if the server does not answer.
    if (this.client.isRunning()) await this.client.dispose().catch(() => undefined);
    this.process.kill("SIGKILL");
    await this.ended;
  }

  private fail(problem: Problem): void {
    if (this.isOver) return;
    void this.stop();
    this.onProblem(problem);
  }
}
