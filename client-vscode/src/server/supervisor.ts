// Keeps at most one server running. It never restarts one unasked, since what crashed once would crash again.

import * as vscode from "vscode";
import { messageOf } from "../text";
import type { Client } from "./client";
import type { Installation } from "./installation";
import { locate } from "./locate";
import { Problem, RESTART, SHOW_LOG } from "./problem";
import { Session } from "./session";

export type State = "idle" | "starting" | "running" | Problem;

export class Supervisor {
  state: State = "idle";
  private session?: Session;
  private queue = Promise.resolve();
  private waiting?: { installs: boolean };
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly created = new vscode.EventEmitter<Client>();
  readonly onDidChange = this.changed.event;
  /** Before the client starts, so that a listener misses no notification. */
  readonly onDidCreateClient = this.created.event;

  constructor(
    private readonly installation: Installation,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get client(): Client | undefined {
    return this.state === "running" ? this.session?.client : undefined;
  }

  /** Starts the server if nothing has needed it yet. There is no client if that fails. */
  async started(): Promise<Client | undefined> {
    if (this.state === "idle") void this.restart();
    while (this.state === "starting") {
      await new Promise((resolve) => {
        const listener = this.onDidChange(() => resolve(listener.dispose()));
      });
    }
    return this.client;
  }

  /** Requests that arrive during a restart become one more. */
  restart({ installs = false } = {}): Promise<void> {
    if (this.waiting) {
      this.waiting.installs ||= installs;
      return this.queue;
    }
    const request = (this.waiting = { installs });
    this.enter("starting");
    return (this.queue = this.queue.then(async () => {
      this.waiting = undefined;
      try {
        await this.replaceSession(request.installs);
      } catch (error) {
        const message = `Korrektur's server did not start: ${messageOf(error)}`;
        this.fail(error instanceof Problem ? error : new Problem(message, [RESTART, SHOW_LOG]));
      }
    }));
  }

  async stop(): Promise<void> {
    const session = this.session;
    this.session = undefined;
    await session?.stop();
  }

  private async replaceSession(installs: boolean): Promise<void> {
    await this.stop();
    this.enter("starting");
    if (installs) await this.installation.install();
    const session = new Session(await locate(this.installation), this.log, (problem) => this.fail(problem));
    this.session = session;
    this.created.fire(session.client);
    // Not awaited, so that a restart can replace a server that hangs.
    void session.start().then((isRunning) => {
      if (isRunning) this.enter("running");
    });
  }

  private fail(problem: Problem): void {
    this.log.warn(problem.message);
    this.enter(problem);
    void problem.show();
  }

  private enter(state: State): void {
    if (this.state instanceof Problem) this.state.withdraw();
    this.state = state;
    this.changed.fire();
  }
}
