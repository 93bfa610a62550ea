// Drives the packaged extension with a scripted server, whose checks end only when a step lets them.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { CodeServer, findProgram } from "./code-server";
import { eventually, QUIET_SETTINGS, seeded, Workbench } from "./workbench";

const WRONG = "I want go home. Howevr we recieve the the keys, and want go in.\n";
const RIGHT = "I want to go home. However, we receive the keys, and want to go in.\n";
const LONGEST_PAUSES_MS = [0, 30, 150, 400];
const LONG_LINE = "We recieve a letter from them every week, and read it. ".repeat(9) + "That we recieve";
const SLOW_HINTS = `require("vscode").languages.registerInlayHintsProvider({ pattern: "**/shared.md" }, {
  provideInlayHints(document) {
    require("fs").writeFileSync(document.fileName + ".asked", "");
    return new Promise((resolve) => setTimeout(resolve, 5000, []));
  },
});`;

void test("a writer in a hurry", async (t) => {
  const server = new CodeServer();
  t.after(() => server.stop());
  const python = path.join(path.dirname(fs.realpathSync(findProgram("korrektur", "KORREKTUR"))), "python");
  const scripted = path.resolve("../tests/editors/scripted_server.py");
  const program = server.write("scripted", `#!/bin/sh\nexec '${python}' '${scripted}'\n`, 0o755);
  server.write("vscode/Machine/settings.json", { "korrektur.server.path": program });
  server.write("vscode/User/settings.json", QUIET_SETTINGS);
  server.write("extensions/tests.slow-hints-1.0.0/main.js", SLOW_HINTS);
  server.write("extensions/tests.slow-hints-1.0.0/package.json", {
    publisher: "tests",
    name: "slow-hints",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "main.js",
    activationEvents: ["*"],
  });
  const texts = {
    ...Object.fromEntries(LONGEST_PAUSES_MS.map((pause) => [`quick-${pause}.md`, WRONG])),
    "twice.md": "I want go home.\n",
    "typing.md": "We recieve it.\n",
    "all.md": `${WRONG.repeat(3)}We live in Geilo.\n`,
    "wrapped.md": LONG_LINE,
    "unwrapped.tex": LONG_LINE,
    "shared.md": "Thanks.\nWe recieve it.\n",
    "offline.md": "We are offline.\n",
    "afar.md": "We write from afar.",
    "question.md": "Which licence?\n",
  };
  for (const [name, text] of Object.entries(texts)) server.write(`notes/${name}`, text);

  const ui = await Workbench.open(server, await server.start(process.env, "--disable-workspace-trust"), "notes");
  const step = ui.steps(t, server);
  const hold = () => server.write("notes/hold", "");
  const release = () => fs.rmSync(server.path("notes/hold"), { force: true });
  const becomes = (name: string, text: string) => ui.saves(server, `notes/${name}`, text);
  async function openChecked(name: string, underlines: number): Promise<void> {
    release();
    await ui.openFile(name);
    await eventually(() => ui.isChecked(), true);
    await eventually(async () => (await ui.underlines.count()) >= underlines, true);
  }

  try {
    await step("each accept does what was shown, at any speed, though no check ends", async () => {
      await ui.press("Control+b");
      for (const pause of LONGEST_PAUSES_MS) {
        await openChecked(`quick-${pause}.md`, 5);
        hold();
        await ui.hurry(Array<string[]>(6).fill(["Alt+n", "Alt+a"]).flat(), pause, seeded(pause));
        await becomes(`quick-${pause}.md`, RIGHT);
        await eventually(() => ui.underlines.count(), 0);
      }
    });

    await step("a double tap accepts once, whatever the server guesses meanwhile", async () => {
      await openChecked("twice.md", 1);
      hold();
      await ui.hurry(["Alt+n", "Alt+a", "Alt+a"], 0, seeded(0));
      await becomes("twice.md", "I want to go home.\n");
      await ui.hurry(["Alt+n", "Alt+a", "Alt+n", "Alt+a"], 600, seeded(0));
      release();
      await eventually(() => ui.isChecked(), true);
      await becomes("twice.md", "I want to go home.\n");
    });

    await step("typing that comes right after the key loses no accept", async () => {
      await openChecked("typing.md", 1);
      await ui.next("recieve");
      await ui.hurry(["Alt+a", "Home", "S", "o", "Space"], 0, seeded(0));
      await becomes("typing.md", "So We receive it.\n");
    });

    await step("accepting all waits for the whole check, with progress, and leaves a note", async () => {
      hold();
      await ui.openFile("all.md");
      await eventually(() => ui.underlines.count(), 1);
      await ui.run("Korrektur: Accept All Suggestions in File");
      await ui.messages.filter({ hasText: "1 finding so far" }).waitFor();
      await becomes("all.md", texts["all.md"]);
      release();
      await becomes("all.md", `${RIGHT.repeat(3)}We live in Geilo.\n`);
    });

    await step("a note is not struck through, and accepting it offers its actions", async () => {
      await ui.notes.waitFor();
      assert.equal((await ui.lines()).at(-1), "We live in Geilo.");
      await ui.next("Geilo");
      await ui.quickFix("Write “Gello”", "Alt+a");
      await becomes("all.md", `${RIGHT.repeat(3)}We live in Gello.\n`);
    });

    await step("every suggestion of a long paragraph is readable, however it comes to be wrapped", async () => {
      const drawn = LONG_LINE.replaceAll("recieve", "[-recieve-]{receive}");
      const isReadable = async () => {
        await eventually(async () => (await ui.lines()).join("").includes(drawn), true);
        await eventually(() => ui.isAnyWordOutOfView(), false);
        await eventually(async () => (await ui.faintestHint()) >= 4.5, true);
      };
      await openChecked("unwrapped.tex", 1);
      await ui.press("Alt+z");
      await isReadable();
      await openChecked("wrapped.md", 1);
      await isReadable();
      await ui.run("Preferences: Toggle between Light/Dark Themes");
      await ui.page.locator(".monaco-workbench.vs-dark").waitFor();
      await ui.run("View: Split Editor Right");
      await eventually(() => ui.page.locator(".editor-instance").count(), 2);
      await eventually(() => ui.isAnyWordOutOfView(), false);
      await ui.run("View: Join All Editor Groups");
      await isReadable();
    });

    await step("a suggestion is drawn though it comes while VS Code waits for another extension's hints", async () => {
      hold();
      await ui.openFile("shared.md");
      await eventually(() => fs.existsSync(server.path("notes/shared.md.asked")), true);
      await sleep(3000); // until the editor is laid out, which makes VS Code ask again
      release();
      await eventually(() => ui.lines(), ["Thanks.", "We [-recieve-]{receive} it."]);
    });

    await step("the status bar names a missing model", async () => {
      await ui.openFile("offline.md");
      await ui.status.getByText("1 model missing").waitFor();
      assert.match((await ui.status.getAttribute("aria-label")) ?? "", /Missing: english-rewriter/);
    });

    await step("it says where text goes, and that the service is down", async () => {
      await ui.openFile("afar.md");
      await eventually(() => ui.statusText(), "Korrektur: English · sent to grammar.example:8081");
      await ui.press("End", "Space", "d", "o", "w", "n");
      await eventually(() => ui.statusText(), "Korrektur: not checked by grammar.example:8081");
      assert.match((await ui.status.getAttribute("aria-label")) ?? "", /the service does not answer/);
    });

    await step("the server's question has buttons, and no link", async () => {
      await ui.openFile("question.md");
      await ui.messages.filter({ hasText: "Which" }).waitFor();
      assert.equal(await ui.messages.locator(".notification-list-item-message a").count(), 0);
      await ui.answer(/Which/, "Use commercial models");
      await eventually(() => server.read("notes/answer"), "Use commercial models");
    });
  } finally {
    await ui.close();
  }
});
