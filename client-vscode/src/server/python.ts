// Finds a Python that can install the server.

import { machineSettings } from "../settings";
import { INSTALL, Problem, SETTINGS } from "./problem";
import { fromSetting, onPath, run } from "./programs";

// The server's dependencies are slow to get wheels for the very newest Python, so known versions go first.
const NAMES = ["python3.13", "python3.12", "python3.11", "python3", "python", "py"];
const TRIAL = "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))";
const NEED = "Python 3.11 or newer with its venv module (python3-venv on Debian and Ubuntu)";

export async function isUsable(python: string, signal: AbortSignal): Promise<boolean> {
  try {
    await run([python, "-I", "-c", TRIAL], () => undefined, signal);
    return true;
  } catch {
    signal.throwIfAborted();
    return false;
  }
}

export async function findPython(signal: AbortSignal): Promise<string> {
  const chosen = machineSettings().python;
  for (const python of chosen ? [fromSetting("korrektur.server.python", chosen)] : NAMES.flatMap(onPath)) {
    if (await isUsable(python, signal)) return python;
  }
  const message = chosen
    ? `Korrektur needs ${NEED}, which “${chosen}” is not. Correct or clear the setting korrektur.server.python.`
    : `Korrektur needs ${NEED}, and found none on PATH. Install it, or name it in the setting korrektur.server.python.`;
  throw new Problem(message, [SETTINGS, { ...INSTALL, title: "Try Again" }]);
}
