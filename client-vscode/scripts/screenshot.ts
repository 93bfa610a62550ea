// Takes the manual's picture of the packaged extension and the real server.

import { setTimeout as sleep } from "node:timers/promises";
import { CodeServer, findProgram } from "../test/code-server";
import { eventually, LONG_PATIENCE_MS, QUIET_SETTINGS, Workbench } from "../test/workbench";

const [WIDTH, HEIGHT] = [960, 710];
const TEXT = `# A weekend in the mountains

My sister have a cabin by the lake, and we go there every winter. Last year we had a amazing view from the the kitchen \
window, although the road was closed for two days. This year the goverment has promised to keep it open, so you can drive \
all the way. You will recieve the key on Friday. There is many things to do if the weather is good, and I hope that you \
will enjoy you stay.

## Helg på fjellet

I morgen vi skal gå på ski til en lite vann som ligger bak hytta. Hvis det snør blir vi inne, for barna liker og spille \
kort foran peisen. Om kvelden lager vi middag sammen, og da er dere hjertelig velkomne.

My brother have a car, so he can bring the skis.
`;
const USER_SETTINGS = {
  ...QUIET_SETTINGS,
  "breadcrumbs.enabled": false,
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "editor.lineHeight": 24,
  "editor.occurrencesHighlight": "off",
  "editor.padding.top": 10,
  "editor.renderLineHighlight": "none",
  "editor.overviewRulerBorder": false,
  "editor.selectionHighlight": false,
  "editor.stickyScroll.enabled": false,
  "workbench.activityBar.location": "hidden",
};

async function photograph(ui: Workbench): Promise<void> {
  await ui.page.setViewportSize({ width: WIDTH, height: HEIGHT });
  await ui.press("Control+b");
  await ui.openFile("weekend.md");
  await ui.answer(/not for commercial use/, "Keep the default models");
  await ui.page.mouse.move(0, 0);
  await eventually(() => ui.isChecked(), true, LONG_PATIENCE_MS);
  await ui.press("Control+End", "Alt+b");
  await ui.hover.filter({ hasText: "My brother has" }).waitFor();
  await sleep(5_000); // for the scroll bars to fade
  const top = (await ui.page.locator(".part.editor").boundingBox())?.y ?? 0;
  await ui.page.screenshot({
    path: "../docs/screenshot.png",
    clip: { x: 0, y: top, width: WIDTH, height: HEIGHT - top },
  });
}

async function main(): Promise<void> {
  const server = new CodeServer();
  server.write("cabin/weekend.md", TEXT);
  server.write("vscode/User/settings.json", USER_SETTINGS);
  server.write("vscode/Machine/settings.json", { "korrektur.server.path": findProgram("korrektur", "KORREKTUR") });
  try {
    const ui = await Workbench.open(server, await server.start(process.env, "--disable-workspace-trust"), "cabin", 2);
    await photograph(ui).finally(() => ui.close());
  } finally {
    await server.stop();
  }
}

void main();
