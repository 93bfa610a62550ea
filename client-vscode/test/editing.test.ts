// Drives the packaged extension and the real server through one sitting. Each step starts where the last one ended.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { CodeServer, findProgram } from "./code-server";
import { eventually, LONG_PATIENCE_MS, QUIET_SETTINGS, seeded, Workbench } from "./workbench";

const LETTER = [
  "# A weekend in the mountains",
  "My sister have a cabin near the lake, and we go there every winter.",
  "Last year we had a amazing view from the the kitchen window.",
  "You will recieve the key on Friday.",
  "## Helg på fjellet",
  "I morgen vi skal gå på ski til en lite vann.",
  "Hvis det snør blir vi inne, for barna liker og spille kort.",
];
// Only the surest suggestions, so that a retrained model still passes.
const DRAWN = [
  "# A weekend in the mountains",
  "My sister [-have-]{has} a cabin near the lake, and we go there every winter.",
  "Last year we had [-a-]{an} amazing view from the [-the-] kitchen window.",
  "You will [-recieve-]{receive} the key on Friday.",
];
const HURRIED = "She have a cat. You will recieve it. We ate a apple. The goverment is new. They are at the libary.\n";
const UNHURRIED =
  "She has a cat. You will receive it. We ate an apple. The government is new. They are at the library.\n";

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
  server.write("cabin/key.txt", "She have it. You will recieve the key.\n");
  server.write("cabin/save.txt", "She have a cat.\n");
  server.write("cabin/hurried.md", HURRIED);
  server.write("cabin/tool.py", "# This function return the total.\nrecieve = 1\n");
  const cells = [
    { cell_type: "markdown", metadata: {}, source: ["She have a key to the kichen."] },
    { cell_type: "raw", metadata: {}, source: ["They has no prose."] },
  ];
  server.write("cabin/trip.ipynb", { cells, metadata: {}, nbformat: 4, nbformat_minor: 4 });
  server.write("vscode/User/settings.json", QUIET_SETTINGS);
  useServer(server.path("missing"));
  setWorkspace({});

  const ui = await Workbench.open(server, await server.start(process.env, "--disable-workspace-trust"), "cabin");
  const line = async (index: number) => (await ui.lines())[index];
  const checked = (patience?: number) => eventually(() => ui.isChecked(), true, patience);
  const step = ui.steps(t, server);

  let underlined = 0;
  try {
    await step("a missing server gives one message", async () => {
      await ui.press("Control+b");
      await ui.openFile("letter.md");
      await ui.messages.filter({ hasText: /korrektur\.server\.path .* is no program/ }).waitFor();
      assert.equal(await ui.messages.count(), 1);
    });

    await step("one that does not start gives another in its place", async () => {
      useServer(script("broken", "echo 'No module named korrektur' >&2\nexit 3"));
      await ui.messages.filter({ hasText: "is no program" }).waitFor({ state: "hidden" });
      await ui.answer(/did not start \(exit status 3\)/, "Show Log");
      // So soon after its start, code-server may ignore the first request to open a panel.
      const logged = ui.page.locator(".panel").getByText("No module named korrektur");
      await logged.waitFor({ timeout: 10_000 }).catch(() => ui.run("Korrektur: Show Log"));
      await logged.waitFor();
      await ui.run("View: Toggle Panel Visibility");
    });

    await step("the first use offers the models for commercial use", async () => {
      useServer(real);
      await ui.answer(/not for commercial use/, "Keep the default models");
    });

    await step("errors are underlined, with their suggestions inline", async () => {
      await ui.openFile("letter.md");
      await ui.press("Control+End");
      await checked(LONG_PATIENCE_MS);
      await eventually(async () => (await ui.lines()).slice(0, DRAWN.length), DRAWN);
      await eventually(async () => (await line(6))?.includes("liker [-og-]{å} spille"), true);
      await ui.status.getByText(/English, Bokmål · (CPU|CUDA)/).waitFor();
      const found = Number(/Findings: (\d+)/.exec((await ui.status.getAttribute("aria-label")) ?? "")?.[1]);
      await eventually(() => ui.underlines.or(ui.notes).count(), found);
      underlined = await ui.underlines.count();
      assert.ok(underlined >= 5);
      assert.equal(await ui.messages.count(), 0);
    });

    await step("a key shows a suggestion with its reason, and another accepts it", async () => {
      await ui.press("Control+Home");
      await ui.next("have");
      await ui.hover.filter({ hasText: /agreement.*My sister has a cabin/s }).waitFor();
      await ui.press("Alt+a");
      await eventually(() => line(1), "My sister has a cabin near the lake, and we go there every winter.");
    });

    await step("a key rejects, and the confirmation's button undoes it", async () => {
      const rejected = "Last year we had a amazing view from the [-the-] kitchen window.";
      await ui.next("a");
      await ui.press("Alt+x");
      await eventually(() => line(2), rejected);
      await ui.answer(/Rejected “a → an”/, "Undo");
      await eventually(() => line(2), DRAWN[2]);
      await ui.openFile("letter.md");
      await ui.press("Alt+x");
      await eventually(() => line(2), rejected);
      await eventually(() => ui.underlines.count(), underlined - 2);
      await ui.clearMessages();
    });

    await step("a crash gives one message, which a restart takes away, and a rejection outlasts it", async () => {
      const [pid] = pids();
      assert.ok(pid);
      process.kill(pid, "SIGKILL");
      await eventually(() => ui.statusText(), "Korrektur: stopped");
      await eventually(() => ui.underlines.count(), 0);
      assert.equal(pids().length, 1);
      await ui.messages.filter({ hasText: "stopped (SIGKILL)" }).waitFor();
      assert.equal(await ui.messages.count(), 1);
      await ui.menu("Restart");
      await eventually(() => ui.messages.count(), 0);
      await checked(LONG_PATIENCE_MS);
      await eventually(() => line(2), "Last year we had a amazing view from the [-the-] kitchen window.");
    });

    await step("one list has the three kinds of choice, and undoes those that are ticked", async () => {
      await ui.press("Control+Home");
      await ui.next("the");
      await ui.quickFix("Turn off “Article or determiner (not needed)” everywhere");
      await ui.messages.filter({ hasText: "Turned off “Article or determiner (not needed)”" }).waitFor();
      server.write("cabin/.korrektur/dictionary.txt", "kichen\nrecieve\n");
      await eventually(async () => (await ui.lines()).slice(2, 4), LETTER.slice(2, 4));
      await ui.clearMessages();
      await ui.menu("List and Undo Choices");
      for (const label of ["Article or determiner (not needed)", "recieve", "a → an"])
        await ui.listed.getByText(label).click();
      await ui.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
      await eventually(async () => (await ui.lines()).slice(2, 4), DRAWN.slice(2));
    });

    await step("the status bar shows that a file is paused or excluded", async () => {
      await ui.menu("Pause in This File");
      await eventually(() => ui.statusText(), "Korrektur: paused");
      await eventually(() => ui.underlines.count(), 0);
      await ui.run("Korrektur: Resume in This File");
      await eventually(() => line(2), DRAWN[2]);
      server.write("cabin/korrektur.toml", 'exclude = ["letter.md"]\n');
      await eventually(() => ui.statusText(), "Korrektur: excluded");
      await eventually(() => ui.underlines.count(), 0);
    });

    await step("choosing auto in the settings overrides korrektur.toml", async () => {
      server.write("cabin/korrektur.toml", 'language = "en"\n');
      await ui.status.getByText(/English · /).waitFor();
      await ui.menu("Open Settings");
      await ui.page.locator('[data-key="korrektur.language"] select').selectOption({ label: "auto" });
      await eventually(() => server.read("vscode/User/settings.json").includes('"auto"'), true);
      await ui.openFile("letter.md");
      await ui.status.getByText(/English, Bokmål · /).waitFor();
    });

    await step("korrektur.toml holds until the editor's settings say otherwise", async () => {
      server.write("cabin/korrektur.toml", "inlay_hints = false\n");
      await ui.press("Control+s");
      await eventually(() => line(2), LETTER[2]);
      await eventually(() => ui.underlines.count(), underlined - 1);
      setWorkspace({ "korrektur.inlay_hints": true });
      await eventually(() => line(2), DRAWN[2]);
      assert.equal(await ui.messages.count(), 0);
    });

    await step("a notebook's Markdown cells are checked with its project's dictionary", async () => {
      const cell = async () => (await ui.lines(".notebookOverlay"))[0];
      const before = await ui.warnings();
      await ui.openNotebook("trip.ipynb");
      await eventually(() => ui.warnings(), before + 1);
      await ui.press("Enter");
      await eventually(cell, "She [-have-]{has} a key to the kichen.");
      await ui.press("Alt+n", "Alt+a");
      await eventually(cell, "She has a key to the kichen.");
    });

    await step("suggestions follow an edit, and a key does not wait for its check", async () => {
      setWorkspace({ "korrektur.inlay_hints": true, "korrektur.debounce": 2000 });
      await ui.openFile("note.txt");
      await eventually(() => line(0), "🎿 She [-have-]{has} two pairs of skis. You will [-recieve-]{receive} one.");
      await ui.next("have");
      await ui.press("Alt+a");
      await eventually(() => line(0), "🎿 She has two pairs of skis. You will [-recieve-]{receive} one.");
      await ui.next("recieve");
      await ui.press("Alt+a");
      await eventually(() => line(0), "🎿 She has two pairs of skis. You will receive one.");
    });

    await step("quick accepts are all made while the server stalls at random", async () => {
      setWorkspace({ "korrektur.inlay_hints": true });
      await ui.openFile("hurried.md");
      await eventually(async () => (await ui.lines()).join("").split("{").length, 6);
      await checked();
      const [pid, random] = [pids().at(-1), seeded(1)];
      assert.ok(pid);
      try {
        for (const key of Array<string[]>(5).fill(["Alt+n", "Alt+a"]).flat()) {
          process.kill(pid, random() < 0.5 ? "SIGSTOP" : "SIGCONT");
          await ui.hurry([key], 400, random);
        }
      } finally {
        process.kill(pid, "SIGCONT");
      }
      await ui.saves(server, "cabin/hurried.md", UNHURRIED);
    });

    await step("the quick fix menu has the server's other actions before the check of an edit", async () => {
      await ui.openFile("key.txt");
      await eventually(() => line(0), "She [-have-]{has} it. You will [-recieve-]{receive} the key.");
      setWorkspace({ "korrektur.inlay_hints": true, "korrektur.debounce": 60_000, "editor.tabSize": 7 });
      await ui.page.locator(".statusbar").getByText("Spaces: 7").waitFor(); // the settings have arrived
      await checked();
      await ui.next("have");
      await ui.press("Alt+a");
      await ui.press("Alt+b");
      await ui.page.locator(".statusbar").getByText("(7 selected)").waitFor();
      await ui.quickFix("Add “recieve” to my dictionary");
      await eventually(async () => (await ui.lines()).join("").includes("You will recieve the key"), true);
      assert.match(server.read("config/korrektur/dictionary.txt"), /^recieve$/m);
      await ui.messages.filter({ hasText: "Added “recieve” to your dictionary" }).waitFor();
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
      await ui.run("Korrektur: Accept All Suggestions in File");
      await eventually(() => line(2), "Last year we had an amazing view from the kitchen window.");
      await eventually(async () => (await line(6))?.includes("liker å spille"), true);
      await eventually(() => line(3), LETTER[3]); // its word is in the dictionary by now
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
      await eventually(() => ui.lines(), ["# This function [-return-]{returns} the total.", "recieve = 1"]);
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
