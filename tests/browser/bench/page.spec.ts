// The page's figures of docs/performance.md. These print measurements, and hold them to no target.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { ENDLESS, expect, fragment, test } from "../playground.ts";
import { ROOT, withhold } from "../servers.ts";
import { timeCheck, timeCommand, watchWorkers } from "./workers.ts";

const read = (...path: string[]) => readFileSync(join(ROOT, ...path), "utf8");

/** The pairs of this reach that need no flags, and are not labelled as undecided. */
function decidedPairs(reach: "bounded" | "unbounded") {
  const paths = readdirSync(join(ROOT, "tests/pairs"), { recursive: true, encoding: "utf8" });
  const fits = (keys: string) => keys.includes(`reach = "${reach}"`) && !/^(undecided|options) =/m.test(keys);
  return paths.filter((path) => path.endsWith("pair.toml") && fits(read("tests/pairs", path))).map(dirname);
}

function quantile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)].toFixed(1);
}

/** Presses a key, and gives the milliseconds from the key's event until the page shows the new bils, or the verdict. */
async function keystroke(page: Page, key: "Space" | "Backspace", until: "Compiled" | "Checked" = "Compiled") {
  const timer = await page.evaluateHandle((until) => {
    const next = (type: string) =>
      new Promise<Event>((done) => addEventListener(type, done, { once: true, capture: true }));
    const shown = next(until).then(() => new Promise((done) => setTimeout(done)));
    return { time: Promise.all([next("keydown"), shown]).then(([key]) => performance.now() - key.timeStamp) };
  }, until);
  await page.keyboard.press(key);
  const time = await timer.evaluate(({ time }) => time);
  await timer.dispose();
  return time;
}

test("first visit", async ({ page, playground, site }) => {
  const read = site.read;
  const report = async (milestone: string, withheld: RegExp) => {
    const files = [...new Set(site.requests)].filter((path) => path !== "api/hobbit" && !withheld.test(path));
    const sizes = await Promise.all(files.map(async (path) => brotliCompressSync(await read(path)).length));
    console.log(`${milestone} after ${Math.round(sizes.reduce((a, b) => a + b) / 1000)} kB with brotli`);
  };
  const stages = [/extras|worker/, /worker_rest|offline/];
  const [releaseCompiler, releaseRest] = stages.map((names) => withhold(site, names));
  await playground.open();
  await expect(playground.editor("left")).toContainText("fn ");
  await report("the editors", stages[0]);
  releaseCompiler();
  await playground.expectVerdict("inequivalent");
  await report("the opening verdict", stages[1]);
  releaseRest();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await report("all but Z3", /z3/);
});

test("keystrokes", async ({ page, playground }) => {
  await watchWorkers(page);
  const [toBils, toVerdict]: number[][] = [[], []];
  for (const [, name] of read("static/examples/gallery.toml").matchAll(/^name = "(.*)"/gm)) {
    await playground.open(`#example=${name}`);
    // An edit drops the note, so this is the new example's, and the verdict that follows is too.
    await expect(page.locator("#lesson p")).not.toBeEmpty();
    await expect(playground.verdict).toHaveAttribute("data-verdict");
    await playground.editor("left").focus();
    for (let key = 0; key < 10; key++) toBils.push(await keystroke(page, key % 2 ? "Backspace" : "Space"));
    await expect(playground.verdict).toHaveAttribute("data-verdict");
    toVerdict.push(await keystroke(page, "Space", "Checked"));
  }
  console.log(
    `${toBils.length} keys to the bils: median ${quantile(toBils, 0.5)} ms, 95% within ${quantile(toBils, 0.95)} ms`,
  );
  console.log(`${toVerdict.length} examples, last key to the verdict: median ${quantile(toVerdict, 0.5)} ms`);
});

test("the main thread during a check", async ({ page, playground }) => {
  await playground.open(ENDLESS);
  await expect(playground.button("Stop")).toBeVisible();
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    const observer = new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map((it) => it.duration)),
    );
    observer.observe({ type: "longtask" });
    return durations;
  });
  await playground.expectVerdict("inconclusive");
  console.log(`main-thread tasks over 50 ms during a check: ${JSON.stringify(await tasks.jsonValue())}`);
});

test("verdicts", async ({ page, playground }) => {
  const pairs = decidedPairs("bounded").map((name) =>
    ["left.rs", "right.rs"].map((file) => join("tests/pairs", name, file)),
  );
  // The command is timed first, since an open page keeps a core busy between its checks.
  const native = pairs.map(timeCommand);
  await watchWorkers(page);
  await playground.open();
  await playground.expectVerdict("inequivalent");
  const inPage = [];
  for (const [left, right] of pairs) inPage.push(await timeCheck(page, fragment(read(left), read(right))));
  console.log(
    `${native.length} bounded pairs: median ${quantile(inPage, 0.5)} ms in the page, ${quantile(native, 0.5)} ms native`,
  );
});

test("proofs by induction", async ({ page, playground }) => {
  const isEquivalent = (name: string) =>
    read("tests/pairs", name, "pair.toml").includes('expect = "equivalent"');
  const unbounded = decidedPairs("unbounded").filter(isEquivalent);
  const unproved = [];
  for (const title of unbounded) {
    const [left, right] = ["left.rs", "right.rs"].map((file) => read("tests/pairs", title, file));
    await playground.open(fragment(left, right, { title }));
    await expect(page.locator("#lesson h2")).toHaveText(title);
    await expect(playground.verdict).toHaveAttribute("data-verdict", { timeout: 90_000 });
    if ((await playground.verdict.getAttribute("data-verdict")) !== "equivalent") unproved.push(title);
  }
  console.log(`${unbounded.length} unbounded pairs: not proved in the page: ${JSON.stringify(unproved)}`);
});

test("memory over edits", async ({ browser, page, playground }) => {
  await watchWorkers(page);
  await playground.open("#example=search-constant");
  await playground.expectVerdict("inequivalent");
  await playground.editor("left").focus();
  const [system, tab] = [await browser.newBrowserCDPSession(), await page.context().newCDPSession(page)];
  const megabytes = [];
  for (let edit = 1; edit <= 2000; edit++) {
    await keystroke(page, edit % 2 ? "Space" : "Backspace");
    if (edit % 10 === 0) await playground.expectVerdict("inequivalent");
    if (edit % 200 !== 0) continue;
    await tab.send("HeapProfiler.collectGarbage");
    const renderers = (await system.send("SystemInfo.getProcessInfo")).processInfo.filter(
      (it) => it.type === "renderer",
    );
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", renderers.map(({ id }) => id).join()], {
      encoding: "utf8",
    });
    megabytes.push(Math.round(Math.max(...sizes.split("\n").map(Number)) / 1024));
  }
  console.log(`the tab's memory after each 200 edits: ${megabytes.join(", ")} MiB`);
});
