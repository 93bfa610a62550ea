// A lock between windows, which all notice an outdated server at the same moment.

import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const BEAT_MS = 2_000;
const ABANDONED_MS = 30_000;

/** The holder keeps touching the lock, so that one left by a closed window expires. */
export async function withLock(lock: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  while (!take(lock)) await sleep(BEAT_MS, undefined, { signal });
  const beat = setInterval(() => fs.utimes(lock, new Date(), new Date(), () => undefined), BEAT_MS);
  try {
    await work();
  } finally {
    clearInterval(beat);
    fs.rmSync(lock, { force: true });
  }
}

function take(lock: string): boolean {
  const held = fs.statSync(lock, { throwIfNoEntry: false });
  if (held && Date.now() - held.mtimeMs > ABANDONED_MS) fs.rmSync(lock, { force: true });
  try {
    fs.writeFileSync(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
