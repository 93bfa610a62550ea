// VS Code's window, as a writer sees and works it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";
import { findProgram, type CodeServer } from "./code-server";

/** These only end a test that would otherwise hang. The long one has room for downloads. */
export const PATIENCE_MS = 90_000;
export const LONG_PATIENCE_MS = 20 * 60_000;

export const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.editor.useModal": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export async function eventually<T>(read: () => T | Promise<T>, expected: T, patience = PATIENCE_MS): Promise<void> {
  const end = Date.now() + patience;
  for (;;) {
    try {
      assert.deepEqual(await read(), expected);
      return;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await sleep(200);
  }
}

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  return () => createHash("sha256").update(String(seed++)).digest().readUInt16BE() / 2 ** 16;
}

export class Workbench {
  readonly status: Locator;
  readonly underlines: Locator;
  readonly notes: Locator;
  readonly messages: Locator;
  readonly hover: Locator;
  readonly listed: Locator;

  private constructor(readonly page: Page) {
    this.status = page.locator('[id="korrektur.korrektur.status"]');
    this.underlines = page.locator(".editor-instance .squiggly-warning");
    this.notes = page.locator(".editor-instance .squiggly-info");
    this.messages = page.locator(".notification-toast").filter({ hasText: "Korrektur" });
    this.hover = page.locator(".editor-instance .monaco-hover:not(.hidden)");
    this.listed = page.locator(".quick-input-list");
  }

  static async open(server: CodeServer, address: string, folder: string, scale = 1): Promise<Workbench> {
    const browser = await chromium.launch({
      executablePath: findProgram("chromium", "CHROMIUM"),
      args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text", "--no-proxy-server"],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1100, height: 560 }, deviceScaleFactor: scale });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.route(
        (url) => url.origin !== address,
        (route) => route.abort(),
      );
      await page.goto(`${address}/login?folder=${encodeURIComponent(server.path(folder))}`);
      await page.locator("input[type=password]").fill(server.password);
      await page.keyboard.press("Enter");
      await page.locator(".explorer-item").first().waitFor();
      // Without a GPU, a spinning icon takes a core from the server.
      await page.addStyleTag({ content: ".codicon { animation: none !important }" });
      return new Workbench(page);
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  /** Gives a function that runs a subtest. One that fails ends the test, since each starts where the last one ended. */
  steps(t: TestContext, server: CodeServer): (name: string, work: () => Promise<void>) => Promise<void> {
    return async (name, work) => {
      let hasPassed = false as boolean;
      await t.test(name, async () => {
        await work();
        hasPassed = true;
      });
      if (hasPassed) return;
      await this.page.screenshot({ path: "dist/failure.png" });
      throw new Error(`See dist/failure.png. The extension's log:\n${server.log()}`);
    };
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async openFile(name: string): Promise<void> {
    await this.pick(name, name);
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async openNotebook(name: string): Promise<void> {
    await this.pick(name, name);
    await this.page.locator(".notebookOverlay .markdown-cell-row").first().waitFor({ state: "attached" });
  }

  /** In all files, as the Problems panel has them. */
  async warnings(): Promise<number> {
    const label = await this.page.locator('[id="status.problems"]').getAttribute("aria-label");
    return Number(/Warnings: (\d+)/.exec(label ?? "")?.[1] ?? 0);
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  /** Goes to the next finding, and waits until that much is selected. */
  async next(word: string): Promise<void> {
    const selection = this.page.locator('[id="status.editor.selection"] a');
    const before = await selection.getAttribute("aria-label");
    await this.press("Alt+n");
    await eventually(async () => {
      const now = await selection.getAttribute("aria-label");
      return now !== before && now?.includes(`(${word.length} selected)`);
    }, true);
  }

  /** Presses the keys with a random pause of at most so long after each. */
  async hurry(keys: string[], longestPause: number, random: () => number): Promise<void> {
    for (const key of keys) {
      await this.press(key);
      await sleep(random() * longestPause);
    }
  }

  /** Waits until the editor has that text, and then until saving has put it in the file. */
  async saves(server: CodeServer, name: string, text: string): Promise<void> {
    const drawn = async () => (await this.lines()).join("").replace(/\{.*?\}|\[-|-\]/g, "");
    await eventually(drawn, text.replaceAll("\n", ""));
    await this.press("Control+s");
    await eventually(() => server.read(name), text);
  }

  async quickFix(title: string, key = "Control+."): Promise<void> {
    await this.press(key);
    const row = this.page.locator(".action-widget .monaco-list-row").filter({ hasText: title });
    await row.waitFor();
    while (!(await row.getAttribute("class"))?.includes("focused")) await this.press("ArrowDown");
    await this.press("Enter");
  }

  /** The editor's lines as they are drawn, with `[-struck text-]`, `{+decorations+}` and `{inlay hints}`. */
  lines(editor = ".editor-instance"): Promise<string[]> {
    return this.page.locator(`${editor} .view-line`).evaluateAll((lines) =>
      lines
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((line) =>
          Array.from(line.querySelectorAll("span > span"), (span) => {
            const added = /^"(.+)"$/.exec(getComputedStyle(span, "::after").content)?.[1];
            if (span.className.includes("dyn-rule")) return span.textContent.trim() && `{${span.textContent}}`;
            const isStruck = getComputedStyle(span).textDecorationLine === "line-through";
            return (isStruck ? `[-${span.textContent}-]` : span.textContent) + (added ? `{+${added}+}` : "");
          })
            .join("")
            .replaceAll("-][-", "")
            .replaceAll("\u00a0", " "),
        )
        .filter(Boolean),
    );
  }

  /** The lowest contrast of an inlay hint's text with what is behind it, as WCAG defines it. */
  faintestHint(): Promise<number> {
    return this.page.locator(".editor-instance .view-line [class*=dyn-rule]").evaluateAll((hints) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      const editor = document.querySelector(".editor-instance .monaco-editor-background");
      if (!canvas || !editor || !hints.length) return 0;
      const luminance = (...layers: string[]) => {
        for (const colour of layers) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
        const linear = Array.from(canvas.getImageData(0, 0, 1, 1).data, (it) => ((it / 255 + 0.055) / 1.055) ** 2.4);
        return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => sum + weight * (linear[index] ?? 0), 0.05);
      };
      const contrasts = hints
        .filter((hint) => hint.textContent.trim())
        .map((hint) => {
          const { color, backgroundColor } = getComputedStyle(hint);
          const ratio = luminance(color) / luminance(getComputedStyle(editor).backgroundColor, backgroundColor);
          return Math.max(ratio, 1 / ratio);
        });
      return Math.min(...contrasts);
    });
  }

  /** Whether a line is drawn beyond its editor's right edge. */
  isAnyWordOutOfView(): Promise<boolean> {
    return this.page
      .locator(".editor-instance .view-line > span")
      .evaluateAll((lines) =>
        lines.some(
          (it) => it.getBoundingClientRect().right > (it.closest(".monaco-editor")?.getBoundingClientRect().right ?? 0),
        ),
      );
  }

  async isChecked(): Promise<boolean> {
    return (await this.status.locator(".codicon-book").count()) > 0;
  }

  async clearMessages(): Promise<void> {
    await this.run("Notifications: Clear All Notifications");
    await eventually(() => this.messages.count(), 0);
  }

  /** Waits for that message, which must be the only one, and presses its button or link. */
  async answer(message: RegExp, button: string): Promise<void> {
    const toast = this.messages.filter({ hasText: message });
    await toast.waitFor();
    assert.equal(await this.messages.count(), 1);
    const named = { name: button, exact: true };
    await toast.getByRole("button", named).or(toast.getByRole("link", named)).click();
  }

  /** Chooses that in the menu of the status bar's item. */
  async menu(entry: string): Promise<void> {
    await this.status.click();
    await this.listed.getByText(entry, { exact: true }).click();
  }

  async statusText(): Promise<string> {
    return (await this.status.innerText()).trim();
  }

  private async pick(typed: string, label: string): Promise<void> {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first().click();
  }
}
