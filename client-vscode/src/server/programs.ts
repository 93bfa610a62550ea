// Finds and runs programs, never by way of the current folder, which may be a stranger's workspace.

import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { Problem, SETTINGS } from "./problem";

export const IS_WINDOWS = process.platform === "win32";

export type CommandLine = readonly [program: string, ...args: string[]];

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return path.isAbsolute(file) && !fs.lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}

export function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, IS_WINDOWS ? `${name}.exe` : name)).filter(isProgram);
}

export function fromSetting(name: string, value: string): string {
  const file = value.replace(/^~(?=[/\\])/, homedir);
  if (isProgram(file)) return file;
  const fault = path.isAbsolute(file) ? "no program" : "not a full path";
  throw new Problem(`The setting ${name} is “${value}”, which is ${fault}. Correct it or clear it.`, [SETTINGS]);
}

export function launch([program, ...args]: CommandLine, signal?: AbortSignal): ChildProcessWithoutNullStreams {
  return spawn(program, args, { cwd: homedir(), windowsHide: true, signal });
}

export function eachLine(stream: NodeJS.ReadableStream, take: (line: string) => void): void {
  createInterface({ input: stream }).on("line", (line) => {
    if (line.trim()) take(line);
  });
}

/** Fails with the program's last complaint. */
export function run(command: CommandLine, take: (line: string) => void, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = launch(command, signal);
    let complaint = "";
    child.stdin.end();
    eachLine(child.stdout, take);
    eachLine(child.stderr, (line) => {
      take(line);
      if (!line.startsWith("[notice]")) complaint = line.trim();
    });
    child.on("error", reject);
    child.on("close", (status) => {
      if (status === 0) resolve();
      else reject(new Error(complaint || `${command[0]} ended with status ${String(status)}`));
    });
  });
}
