// The programs with no input, in the page against the command. The native benchmark has written the pairs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fragment, test } from "../playground.ts";
import { ROOT } from "../servers.ts";
import { timeCheck, timeCommand, watchWorkers } from "./workers.ts";

test("programs with no input", async ({ page, playground }) => {
  // The command is timed first, since an open page keeps a core busy between its checks.
  const programs = readdirSync(join(ROOT, "tests/closed")).map((file) => {
    const name = file.replace(".rs", "");
    const sides = ["left.rs", "right.rs"].map((side) => join(ROOT, "target/tmp/closed", name, side));
    return { name, sides, native: timeCommand(sides) };
  });
  await watchWorkers(page);
  await playground.open();
  await playground.expectVerdict("inequivalent");
  const ratios = [];
  for (const { name, sides, native } of programs) {
    const [left, right] = sides.map((side) => readFileSync(side, "utf8"));
    const inPage = await timeCheck(page, fragment(left, right));
    const verdict = await playground.verdict.getAttribute("data-verdict");
    console.log(`${name}: ${verdict} in ${inPage.toFixed(0)} ms in the page, ${native.toFixed(0)} ms native`);
    ratios.push(verdict === "equivalent" ? inPage / native : Number.POSITIVE_INFINITY);
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`${ratios.length} programs with no input: ${mean.toFixed(1)} times native, geometric mean`);
});
