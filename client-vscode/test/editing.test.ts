// Drives the packaged extension and the real server through one sitting. Each step starts where the last one ended.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { contributes } from "../package.json";
import { CodeServer, findProgram } from "./code-server";
import { eventually, LONG_PATIENCE_MS, QUIET_SETTINGS, Workbench } from "./workbench";

const LETTER = [
  "# A weekend in the mountains",
  "My sister have a cabin near Geilo, and we go there every winter.",
  "Last year we had a amazing view from the the kitchen window.",
  "You will recieve the key on Friday.",
  "## Helg på fjellet",
  "I morgen vi skal gå på ski til en lite vann.",
  "Hvis det snør blir vi inne, for barna liker og spille kort.",
];
// Only the surest suggestions, so that a retrained model still passes.
const DRAWN = [
  "# A weekend in the mountains",
  "My sister [-have-]{+has+} a cabin near Geilo, and we go there every winter.",
  "Last year we had [-a-]{+an+} amazing view from the [-the-] kitchen window.",
  "You will [-recieve-]{+receive+} the key on Friday.",
];
const USER_SETTINGS = {
  ...QUIET_SETTINGS,
  "breadcrumbs.enabled": false,
  "editor.fontSize": 16,
  "editor.lineHeight": 26,
  "editor.occurrencesHighlight": "off",
  "editor.padding.top": 10,
  "editor.renderLineHighlight": "none",
  "editor.overviewRulerBorder": false,
  "editor.selectionHighlight": false,
  "editor.stickyScroll.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Light Modern",
};

void test("a writer's sitting", async (t) => {
  const server = new CodeServer();
  t.after(() => server.stop());
  const script = (name: string, body: string) => server.write(name, `#!/bin/sh\n${body}\n`, 0o755);
  const useServer = (file: string) => server.write("vscode/Machine/settings.json", { "korrektur.server.path": file });
  const planted = script("cabin/planted", `touch '${server.path("planted-ran")}'`);
  const setWorkspace = (settings: object) =>
    server.write("cabin/.vscode/settings.json", { "korrektur.server.path": planted, ...settings });
  const real = script(
    "real",
    `echo $$ >>'${server.path("pids")}'\nexec '${findProgram("korrektur", "KORREKTUR")}' "$@"`,
  );
  const pids = () => server.read("pids").trim().split("\n").map(Number);

  const paragraphs = [LETTER.slice(0, 1), LETTER.slice(1, 4), LETTER.slice(4, 5), LETTER.slice(5)];
  server.write("cabin/letter.md", paragraphs.map((lines) => `${lines.join("\n")}\n`).join("\n"));
  server.write("cabin/note.txt", "🎿 She have two pairs of skis. You will recieve one.\n");
  server.write("cabin/save.txt", "She have a cat.\n");
  server.write("cabin/long.md", `${LETTER.slice(1, 4).join(" ")}\n`);
  server.write("cabin/tool.py", "# This function return the total.\nrecieve = 1\n");
  server.write("vscode/User/settings.json", USER_SETTINGS);
  useServer(server.path("missing"));
  setWorkspace({});

  const ui = await Workbench.open(server, await server.start(process.env, "--disable-workspace-trust"), "cabin");
  const line = async (index: number) => (await ui.lines())[index];
  const checked = (patience?: number) => eventually(() => ui.isChecked(), true, patience);
  async function step(name: string, work: () => Promise<void>): Promise<void> {
    let hasPassed = false as boolean;
    await t.test(name, async () => {
      await work();
      hasPassed = true;
    });
    if (hasPassed) return;
    await ui.page.screenshot({ path: "dist/failure.png" });
    throw new Error(`See dist/failure.png. The extension's log:\n${server.log()}`);
  }

  let underlined = 0;
  try {
    await step("a missing server gives one message", async () => {
      await ui.press("Control+b");
      await ui.openFile("letter.md");
      await ui.messages.filter({ hasText: /korrektur\.server\.path .* is no program/ }).waitFor();
      assert.equal(await ui.messages.count(), 1);
      await ui.run("Notifications: Clear All Notifications");
    });

    await step("so does one that does not start", async () => {
      useServer(script("broken", "echo 'No module named korrektur' >&2\nexit 3"));
      await ui.answer(/did not start \(exit status 3\)/, "Show Log");
      await ui.page.locator(".panel").getByText("No module named korrektur").waitFor();
      await ui.run("View: Toggle Panel Visibility");
    });

    await step("errors are underlined, with their suggestions inline", async () => {
      useServer(real);
      await ui.openFile("letter.md");
      await ui.press("Control+End");
      await checked(LONG_PATIENCE_MS);
      await eventually(async () => (await ui.lines()).slice(0, DRAWN.length), DRAWN);
      assert.match((await line(6)) ?? "", /liker \[-og-\]\{\+å\+\} spille/);
      underlined = await ui.underlines.count();
      assert.ok(underlined >= 5);
      assert.match(await ui.status.innerText(), /English, Bokmål · (CPU|CUDA)/);
      assert.equal(await ui.messages.count(), 0);
      if (process.env.SCREENSHOT) await ui.photograph(process.env.SCREENSHOT);
    });

    await step("a key accepts", async () => {
      await ui.press("Control+Home");
      await ui.next("have");
      await ui.press("Alt+a");
      await eventually(() => line(1), "My sister has a cabin near Geilo, and we go there every winter.");
    });

    await step("a key rejects", async () => {
      await ui.next("a");
      await ui.press("Alt+x");
      await eventually(() => line(2), "Last year we had a amazing view from the [-the-] kitchen window.");
      await eventually(() => ui.underlines.count(), underlined - 2);
    });

    await step("a crash gives one message, and a rejection outlasts it", async () => {
      const [pid] = pids();
      assert.ok(pid);
      process.kill(pid, "SIGKILL");
      await eventually(() => ui.status.innerText().then((text) => text.trim()), "Korrektur: stopped");
      await eventually(() => ui.underlines.count(), 0);
      assert.equal(pids().length, 1);
      await ui.answer(/stopped \(SIGKILL\)/, "Restart");
      await checked(LONG_PATIENCE_MS);
      await eventually(() => line(2), "Last year we had a amazing view from the [-the-] kitchen window.");
    });

    await step("a rejection can be undone", async () => {
      await ui.run("Korrektur: List and Undo Rejections");
      await ui.page.locator(".quick-input-list").getByText("a → an").click();
      await ui.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
      await eventually(() => line(2), DRAWN[2]);
    });

    await step("korrektur.toml holds until the editor's settings say otherwise", async () => {
      server.write("cabin/korrektur.toml", "inlay_hints = false\n");
      await ui.press("Control+s");
      await eventually(() => line(2), LETTER[2]);
      await eventually(() => ui.underlines.count(), underlined - 1);
      // Setting them all shows that the server knows each name and default.
      const defaults = contributes.configuration
        .flatMap((group) => Object.entries(group.properties) as [string, { default: unknown }][])
        .filter(([name]) => name.split(".").length === 2)
        .map(([name, setting]) => [name, setting.default] as const);
      setWorkspace(Object.fromEntries(defaults));
      await eventually(() => line(2), DRAWN[2]);
      assert.equal(await ui.messages.count(), 0);
    });

    await step("suggestions follow an edit, and a key waits for its check", async () => {
      setWorkspace({ "korrektur.inlay_hints": true, "korrektur.debounce": 2000 });
      await ui.openFile("note.txt");
      await eventually(() => line(0), "🎿 She [-have-]{+has+} two pairs of skis. You will [-recieve-]{+receive+} one.");
      await ui.next("have");
      await ui.press("Alt+a");
      await eventually(() => line(0), "🎿 She has two pairs of skis. You will [-recieve-]{+receive+} one.");
      await ui.next("recieve");
      await ui.press("Alt+a");
      await eventually(() => line(0), "🎿 She has two pairs of skis. You will receive one.");
    });

    await step("a wrapped paragraph gets inlay hints instead, which the wrapping makes room for", async () => {
      await ui.openFile("long.md");
      const expected = DRAWN.slice(1).join(" ").replaceAll("+", "");
      await eventually(async () => (await ui.lines()).join(""), expected);
    });

    await step("the quick fix menu has the server's other actions", async () => {
      await ui.press("Control+End", "Alt+b");
      await ui.page.locator(".statusbar").getByText("(7 selected)").waitFor();
      await ui.quickFix("Add “recieve” to my dictionary");
      await eventually(async () => (await ui.lines()).join("").includes("You will recieve the key"), true);
      assert.match(server.read("config/korrektur/dictionary.txt"), /^recieve$/m);
    });

    await step("fixing on save has to be asked for by name", async () => {
      const saveWith = async (kind: string, tabSize: number) => {
        setWorkspace({ "editor.codeActionsOnSave": { [kind]: "explicit" }, "editor.tabSize": tabSize });
        await ui.page.locator(".statusbar").getByText(`Spaces: ${tabSize}`).waitFor(); // the settings have arrived
        await ui.press("Control+End", "Enter", "Control+s");
        await ui.page.locator(".tab.active:not(.dirty)").waitFor();
      };
      await ui.openFile("save.txt");
      await eventually(() => ui.underlines.count(), 1);
      await saveWith("source.fixAll", 3);
      await eventually(() => server.read("cabin/save.txt"), "She have a cat.\n\n");
      await saveWith("source.fixAll.korrektur", 5);
      await eventually(() => server.read("cabin/save.txt"), "She has a cat.\n\n\n");
    });

    await step("a command accepts them all", async () => {
      fs.rmSync(server.path("cabin/korrektur.toml"));
      await ui.openFile("letter.md");
      await eventually(() => line(2), DRAWN[2]);
      const corrected = (await ui.lines()).map((text) => text.replace(/\[-.*?-\]|\{\+|\+\}/g, "").replace("  ", " "));
      await ui.run("Korrektur: Accept All Suggestions in File");
      await eventually(() => ui.lines(), corrected);
    });

    await step("a workspace's text makes no link in a message", async () => {
      server.write("cabin/korrektur.toml", '"[Mend it](command:korrektur.showLog)" = 1\n');
      const message = ui.messages.filter({ hasText: "no such setting" });
      await message.waitFor();
      assert.equal(await message.locator(".notification-list-item-message a").count(), 0);
      fs.rmSync(server.path("cabin/korrektur.toml"));
    });

    await step("comments are checked in the languages that a setting lists", async () => {
      await ui.openFile("tool.py");
      await ui.status.waitFor({ state: "hidden" });
      setWorkspace({ "korrektur.check.comments": ["python"] });
      await eventually(() => ui.lines(), ["# This function [-return-]{+returns+} the total.", "recieve = 1"]);
    });

    await step("the workspace's choice of program was never run, and one server is left", async () => {
      assert.ok(!fs.existsSync(server.path("planted-ran")));
      await eventually(() => pids().filter(isAlive), pids().slice(-1));
    });
  } finally {
    await ui.close();
  }
});

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
