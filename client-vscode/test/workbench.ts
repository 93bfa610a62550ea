// VS Code's window, as a writer sees and works it.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";
import { findProgram, type CodeServer } from "./code-server";

/** These only end a test that would otherwise hang. The long one has room for downloads. */
export const PATIENCE_MS = 90_000;
export const LONG_PATIENCE_MS = 20 * 60_000;

export const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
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

export class Workbench {
  readonly status: Locator;
  readonly underlines: Locator;
  readonly messages: Locator;

  private constructor(readonly page: Page) {
    this.status = page.locator('[id="korrektur.korrektur.status"]');
    this.underlines = page.locator(".editor-instance .squiggly-warning");
    this.messages = page.locator(".notification-toast").filter({ hasText: "Korrektur" });
  }

  static async open(server: CodeServer, address: string, folder: string): Promise<Workbench> {
    const browser = await chromium.launch({
      executablePath: findProgram("chromium", "CHROMIUM"),
      args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text", "--no-proxy-server"],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1100, height: 560 }, deviceScaleFactor: 2 });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.route(
        (url) => url.origin !== address,
        (route) => route.abort(),
      );
      await page.goto(`${address}/login?folder=${encodeURIComponent(server.path(folder))}`);
      await page.locator("input[type=password]").fill(server.password);
      await page.keyboard.press("Enter");
      await page.locator(".explorer-item").first().waitFor();
      return new Workbench(page);
    } catch (error) {
      await browser.close();
      throw error;
    }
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

  async quickFix(title: string): Promise<void> {
    await this.press("Control+.");
    const row = this.page.locator(".action-widget .monaco-list-row").filter({ hasText: title });
    await row.waitFor();
    while (!(await row.getAttribute("class"))?.includes("focused")) await this.press("ArrowDown");
    await this.press("Enter");
  }

  /** The editor's lines as they are drawn, with `[-struck text-]`, `{+decorations+}` and `{inlay hints}`. */
  lines(): Promise<string[]> {
    return this.page.locator(".editor-instance .view-line").evaluateAll((lines) =>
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

  async isChecked(): Promise<boolean> {
    return (await this.status.locator(".codicon-book").count()) > 0;
  }

  /** Waits for that message, which must be the only one, and presses its button. */
  async answer(message: RegExp, button: string): Promise<void> {
    const toast = this.messages.filter({ hasText: message });
    await toast.waitFor();
    assert.equal(await this.messages.count(), 1);
    await toast.getByRole("button", { name: button, exact: true }).click();
  }

  /** The editor and the status bar. */
  async photograph(path: string): Promise<void> {
    const size = this.page.viewportSize();
    await this.page.setViewportSize({ width: 880, height: 396 });
    await this.page.mouse.move(0, 0);
    await sleep(2_000); // for the scroll bars to fade
    const top = (await this.page.locator(".part.editor").boundingBox())?.y ?? 0;
    await this.page.screenshot({ path, clip: { x: 0, y: top, width: 880, height: 396 - top } });
    if (size) await this.page.setViewportSize(size);
  }

  private async pick(typed: string, label: string): Promise<void> {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first().click();
  }
}
