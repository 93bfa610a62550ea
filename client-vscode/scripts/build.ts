// Fills dist/extension with what the .vsix holds: the code, the server's wheel, and the bundled packages' licences.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { buildSync } from "esbuild";

const OUT = "dist/extension";

function bundleWheel(): { file: string; sha256: string } {
  const ready = process.env.KORREKTUR_WHEEL;
  if (ready) {
    fs.copyFileSync(ready, path.join(OUT, path.basename(ready)));
  } else {
    const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
    execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", OUT, ".."], {
      stdio: "inherit",
    });
  }
  const file = fs.readdirSync(OUT).find((name) => name.endsWith(".whl"));
  if (!file) throw new Error(`There is no wheel in ${OUT}`);
  return {
    file,
    sha256: createHash("sha256")
      .update(fs.readFileSync(path.join(OUT, file)))
      .digest("hex"),
  };
}

function licences(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const texts = [...packages].sort().map((folder) => {
    const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    return `# ${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, file), "utf8")}`;
  });
  return texts.join("\n\n");
}

fs.rmSync(OUT, { recursive: true, force: true });
fs.mkdirSync(OUT, { recursive: true });
const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: path.join(OUT, "main.js"),
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  define: { BUNDLED_WHEEL: JSON.stringify(bundleWheel()) },
  metafile: true,
});
fs.writeFileSync(path.join(OUT, "third-party-licences.txt"), licences(Object.keys(metafile.inputs)));
fs.copyFileSync("../LICENSE", "LICENSE");
