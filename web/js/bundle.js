// Trunk's last step: bundles the scripts and styles, and moves each build's files to a folder named by their hash.
import { createHash } from "node:crypto";
import {
  copyFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { split } from "./split.js";

const staged = (/** @type {string[]} */ ...path) => join(process.env.TRUNK_STAGING_DIR ?? "", ...path);

const z3 = "node_modules/z3-solver";
const z3File = `z3-${JSON.parse(readFileSync(`${z3}/package.json`, "utf8")).version}.wasm`;
copyFileSync(`${z3}/build/z3-built.wasm`, staged(z3File));
const define = { Z3_FILE: JSON.stringify(z3File), Z3_BYTES: String(statSync(staged(z3File)).size) };

await build({
  entryPoints: ["web/js/main.ts", "web/js/worker.ts", "static/styles/page.css"],
  entryNames: "[name]",
  outdir: staged("build"),
  alias: {
    "wasm:app": staged("app.js"),
    "wasm:worker": staged("worker.js"),
    bridge: resolve("web/js/bridge.ts"),
  },
  // Z3's loader asks for these only under Node.
  external: ["fs", "path", "worker_threads", "crypto", "perf_hooks", "os"],
  define,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
});
renameSync(staged("app_bg.wasm"), staged("build", "app_bg.wasm"));
const bindings = await import(`data:text/javascript;base64,${readFileSync(staged("worker.js"), "base64")}`);
const { first, rest } = await split(readFileSync(staged("worker_bg.wasm")), bindings);
writeFileSync(staged("build", "worker_first.wasm"), first);
writeFileSync(staged("build", "worker_rest.wasm"), rest);
for (const file of ["app.js", "worker.js", "worker_bg.wasm"]) rmSync(staged(file));

const page = readFileSync(staged("index.html"), "utf8");
const files = readdirSync(staged("build")).sort();
const hash = createHash("sha256").update(page);
for (const file of files) hash.update(readFileSync(staged("build", file)));
const folder = `build-${hash.digest("hex").slice(0, 12)}`;
renameSync(staged("build"), staged(folder));
writeFileSync(staged("index.html"), page.replaceAll('"build/', `"${folder}/`));

const firstVisit = files.filter((file) => !file.startsWith("z3-")).map((file) => `${folder}/${file}`);
await build({
  entryPoints: ["web/js/offline.ts"],
  outdir: staged(),
  define: { ...define, BUILD_FOLDER: JSON.stringify(folder), BUILD_FILES: JSON.stringify(firstVisit) },
  bundle: true,
  minify: true,
});
