// A new user's first minutes, from an empty home folder and in an untrusted workspace.
// It downloads the server's dependencies and the English models.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { CodeServer } from "./code-server";
import { eventually, LONG_PATIENCE_MS, QUIET_SETTINGS, Workbench } from "./workbench";

const RECEIPT = "vscode/User/globalStorage/korrektur.korrektur/server/receipt.txt";
const NETWORK = /^(PIP_|HF_(?!HOME|HUB_CACHE|TOKEN)|SSL_|REQUESTS_CA_)|_PROXY$/i;

void test("the extension installs its server, and keeps it current", async (t) => {
  const server = new CodeServer();
  t.after(() => server.stop());
  fs.mkdirSync(server.path("home"));
  server.write("notes/note.txt", "She have two pairs of skis.\n");
  server.write("vscode/User/settings.json", QUIET_SETTINGS);
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const address = await server.start({
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK.test(name))),
    HOME: server.path("home"),
    PATH: folders.filter((folder) => !fs.existsSync(path.join(folder, "korrektur"))).join(path.delimiter),
  });

  const ui = await Workbench.open(server, address, "notes");
  async function serverHasChecked(): Promise<void> {
    await ui.status.locator(".codicon-loading").waitFor();
    await ui.status.locator(".codicon-book, .codicon-warning").waitFor({ timeout: LONG_PATIENCE_MS });
    await eventually(() => ui.lines(), ["She [-have-]{has} two pairs of skis."]);
  }
  try {
    await ui.openFile("note.txt");
    await ui.answer(/needs its server/, "Install");
    await serverHasChecked();

    const receipt = server.read(RECEIPT);
    server.write(RECEIPT, "an older extension's wheel");
    await ui.run("Korrektur: Restart Server");
    await serverHasChecked();
    assert.equal(server.read(RECEIPT), receipt);

    await ui.next("have");
    await ui.press("Alt+a");
    await eventually(() => ui.lines(), ["She has two pairs of skis."]);
  } catch (error) {
    await ui.page.screenshot({ path: "dist/failure.png" });
    throw new Error(`See dist/failure.png. The extension's log:\n${server.log()}`, { cause: error });
  } finally {
    await ui.close();
  }
});
