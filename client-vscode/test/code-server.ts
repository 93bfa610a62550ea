// Runs real VS Code, as code-server, with the packaged extension and settings folders of its own.

import { execFileSync, spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";

export function findProgram(name: string, variable: string): string {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name));
  const found = process.env[variable] ?? onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`Put ${name} on PATH, or its path in ${variable}`);
  return path.resolve(found);
}

export class CodeServer {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "korrektur-")));
  readonly password = randomUUID();
  private stopProcess?: () => Promise<void>;

  path(name: string): string {
    return path.join(this.root, name);
  }

  write(name: string, content: string | object, mode?: number): string {
    const file = this.path(name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), { mode });
    return file;
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** Gives the address that it listens on. */
  async start(environment: NodeJS.ProcessEnv, ...flags: string[]): Promise<string> {
    const program = findProgram("code-server", "CODE_SERVER");
    const folders = ["--user-data-dir", this.path("vscode"), "--extensions-dir", this.path("extensions")];
    const env = {
      ...environment,
      // conda-forge's script runs whichever `node` comes first, and needs the one beside it.
      PATH: [path.dirname(program), environment.PATH].join(path.delimiter),
      XDG_CONFIG_HOME: this.path("config"),
      XDG_DATA_HOME: this.path("data"),
      VSCODE_CLI: "1", // or else a login shell's environment replaces this one
      EXTENSIONS_GALLERY: "{}",
      // Given the password itself, it would spend most of its time on an Argon2 hash for each request.
      HASHED_PASSWORD: createHash("sha256").update(this.password).digest("hex"),
    };
    execFileSync(program, [...folders, "--install-extension", path.resolve("korrektur.vsix")], { env });

    const options = ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", ...flags];
    const child = spawn(program, [...folders, ...options], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const exited = once(child, "exit");
    const killGroup = () => {
      if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid, "SIGKILL");
    };
    // Being detached, the group would outlive an interrupted test.
    process.once("exit", killGroup);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
    this.stopProcess = async () => {
      killGroup();
      await exited;
    };
    return new Promise((resolve, reject) => {
      createInterface({ input: child.stdout }).on("line", (line) => {
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
      void exited.then(() => reject(new Error("code-server ended before it listened")));
    });
  }

  /** What the extension has written to its output channel. */
  log(): string {
    const logs = this.path("vscode/logs");
    const files = fs.existsSync(logs) ? fs.readdirSync(logs, { recursive: true, encoding: "utf8" }) : [];
    const own = files.filter((name) => name.endsWith("Korrektur.log")).sort();
    return own.map((name) => fs.readFileSync(path.join(logs, name), "utf8")).join("");
  }

  async stop(): Promise<void> {
    await this.stopProcess?.();
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
