// Chooses the server to run.

import { machineSettings } from "../settings";
import type { Installation } from "./installation";
import { INSTALL, Problem, REINSTALL, SETTINGS, type Remedy } from "./problem";
import { fromSetting, onPath, type CommandLine } from "./programs";

export interface Located {
  command: CommandLine;
  /** What to try if it does not start. */
  advice: string;
  remedy: Remedy;
}

const OFFER =
  "Korrektur needs its server. Install it now? It needs Python 3.11 or newer, and takes about 1 GB. " +
  "The first text in each language then downloads over 1 GB of models.";

export async function locate(installation: Installation): Promise<Located> {
  const chosen = machineSettings().path;
  if (chosen) {
    const program = fromSetting("korrektur.server.path", chosen);
    const advice = "Check that the setting korrektur.server.path names a working korrektur program.";
    return { command: [program, "serve"], advice, remedy: SETTINGS };
  }
  if (installation.exists) {
    await installation.updateIfOutdated();
    return { command: installation.command, advice: "Reinstall it.", remedy: REINSTALL };
  }
  const [program] = onPath("korrektur");
  if (program) {
    const advice = `Mend ${program}, or have the extension install a server of its own.`;
    return { command: [program, "serve"], advice, remedy: INSTALL };
  }
  throw new Problem(OFFER, [INSTALL, { ...SETTINGS, title: "Use My Own" }], true);
}
