// The programs with no input, in the page against the command. The native benchmark has written the pairs.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fragment, test } from "../playground.ts";
import { CLI, ROOT } from "../servers.ts";
import { timeCheck, watchWorkers } from "./workers.ts";

test("programs with no input", async ({ page, playground }) => {
  await watchWorkers(page);
  await playground.open();
  await playground.expectVerdict("inequivalent");
  const ratios = [];
  for (const file of readdirSync(join(ROOT, "tests/closed"))) {
    const name = file.replace(".rs", "");
    const sides = ["left.rs", "right.rs"].map((side) => join(ROOT, "target/tmp/closed", name, side));
    const start = performance.now();
    spawnSync(CLI.replace("debug/rust2bils", "release/rust2bils"), ["check", ...sides]);
    const native = performance.now() - start;
    const [left, right] = sides.map((side) => readFileSync(side, "utf8"));
    const inPage = await timeCheck(page, fragment(left, right));
    const verdict = await playground.verdict.getAttribute("data-verdict");
    console.log(`${name}: ${verdict} in ${inPage.toFixed(0)} ms in the page, ${native.toFixed(0)} ms native`);
    ratios.push(verdict === "equivalent" ? inPage / native : Number.POSITIVE_INFINITY);
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`${ratios.length} programs with no input: ${mean.toFixed(1)} times native, geometric mean`);
});
