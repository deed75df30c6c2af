// Typing a pair, and getting its bils and its verdict.
import { ENDLESS, expect, fragment, test } from "./playground.ts";

const DOUBLE = "fn f(x: i32) -> i32 { x + x }";

test("opens on an example with its verdict, and asks no other origin", async ({ page, playground }) => {
  const requested: string[] = [];
  page.context().on("request", (request) => requested.push(request.url()));
  await playground.open();
  await playground.expectVerdict("inequivalent");
  await expect(playground.verdict).toHaveAttribute("role", "status");
  await expect(playground.verdict).toContainText("left panics at line");
  const isForeign = (url: string) => new URL(url).origin !== new URL(playground.url).origin;
  expect(requested.filter((url) => isForeign(url) || url.includes("z3"))).toEqual([]);
});

test("a typed pair gets its bils and both verdicts", async ({ playground }) => {
  await playground.open();
  await playground.type("left", "fn halve(number: i32) -> i32 { number / 2 }");
  await playground.type("right", "fn halve(number: i32) -> i32 { number >> 1 }");
  await expect(playground.editor("bils")).toContainText("halve");
  await expect(playground.verdict).toContainText("number = -1: left returns 0; right returns -1");
  await playground.type("right", "fn halve(number: i32) -> i32 { (number - number % 2) >> 1 }");
  await playground.expectVerdict("equivalent");
});

test("the kind of integers changes the verdict", async ({ page, playground }) => {
  await playground.open("#example=swap");
  await playground.expectVerdict("inequivalent");
  await page.getByLabel("Integers").selectOption("wrapping");
  await playground.expectVerdict("equivalent");
  await page.getByLabel("Integers").selectOption("unbounded");
  await expect(playground.verdict).toContainText("ignores overflow");
});

test("an error is underlined in its place, after text that is not ASCII", async ({ page, playground }) => {
  await playground.open(fragment(DOUBLE, DOUBLE));
  await playground.type("right", "fn f(x: i32) -> i32 { /* é🦀 */ x + missing }");
  await playground.expectVerdict("error");
  await expect(page.locator("#right .cm-lintRange-error")).toHaveText("missing");
  await expect(playground.verdict).toContainText("Right 1:36");
  await playground.type("right", DOUBLE);
  await playground.expectVerdict("equivalent");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a use after a move is an error, with both places marked", async ({ page, playground }) => {
  const side = (taken: string) => `fn f(text: String) -> usize {\n  drop(${taken});\n  text.len()\n}`;
  await playground.open(fragment(side("text.clone()"), side("text")));
  await playground.expectVerdict("error");
  await expect(page.locator("#right .cm-lintRange-error")).toHaveText(["text", "text"]);
  await expect(playground.verdict).toContainText("Right 3:3 [E0382]");
  await expect(playground.verdict).toContainText("2:8 moved here");
});

test("the pair file can be copied and downloaded", async ({ page, playground }) => {
  await playground.open(fragment(DOUBLE, DOUBLE));
  await playground.expectVerdict("equivalent");
  await playground.button("Copy").click();
  await expect.poll(playground.clipboard).toContain("|||_");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const saved = await (await (await download).createReadStream()).toArray();
  expect(saved.join("")).toBe(await playground.clipboard());
  await playground.button("Copy my functions").click();
  await expect.poll(playground.clipboard).toMatch(/^\(\* left \*\)\nlet f x__prep =\n/);
  expect(await playground.clipboard()).not.toContain("let add_i32");
});

test("an edit takes the verdict away at once", async ({ playground }) => {
  await playground.open(fragment(DOUBLE, DOUBLE));
  await playground.expectVerdict("equivalent");
  await playground.editor("left").focus();
  const afterEdit = await playground.verdict.evaluate(async (verdict) => {
    document.execCommand("insertText", false, " ");
    await new Promise(requestAnimationFrame);
    return verdict.getAttribute("data-verdict");
  });
  expect(afterEdit).toBeNull();
});

test("Ctrl+Enter checks for longer, Stop stops, and an edit cancels", async ({ page, playground }) => {
  await playground.open(ENDLESS);
  await playground.expectVerdict("inconclusive");
  await playground.editor("left").press("ControlOrMeta+Enter");
  await expect(page.locator("#progress")).toContainText("For up to 120 s");
  await playground.button("Stop").click();
  await expect(playground.verdict).toContainText("stopped");
  await page.getByRole("button", { name: "Check for longer" }).click();
  await playground.type("left", "fun n -> n - n");
  await playground.expectVerdict("equivalent");
  // A worker that was still at the long check would not answer. How many are idle depends on the race.
  const answers = () => Promise.all(page.workers().map((worker) => worker.evaluate("0").catch(() => 0)));
  await expect.poll(answers).toContain(0);
});

test("a hard pair gets more workers, which run every input", async ({ page, playground }) => {
  const hash = (result: string) =>
    `fn f(x: u16, y: u8) -> u32 { let h = (x as u32 * 256 + y as u32).wrapping_mul(0x7feb_352d); ${result} }`;
  let started = 0;
  await playground.open(fragment(DOUBLE, DOUBLE));
  await playground.expectVerdict("equivalent");
  expect(page.workers()).toHaveLength(2);
  page.on("worker", () => started++);
  await playground.open(fragment(hash("(h as f64).sqrt() as u32"), hash("(h as f64 + 0.5).sqrt() as u32")));
  await expect(playground.verdict).toContainText("all 16777216 inputs");
  expect(started).toBeGreaterThan(0);
});

for (const [fault, code, message] of [
  ["traps", "self.onmessage = () => { throw new Error('trap') }", "The worker failed"],
  ["hangs", "self.onmessage = () => {}", "ran past its time"],
] as const) {
  test(`a worker that ${fault} is replaced, and the text stays`, async ({ page, playground }) => {
    await playground.open(fragment(DOUBLE, DOUBLE));
    await playground.expectVerdict("equivalent");
    await Promise.all(page.workers().map((worker) => worker.evaluate(`${code}; 0`)));
    await playground.type("left", `${DOUBLE} // kept`);
    await expect(playground.verdict).toContainText(message);
    await playground.editor("left").press("Space");
    await playground.expectVerdict("inconclusive");
    await playground.editor("left").press("Space");
    await playground.expectVerdict("equivalent");
    await expect(playground.editor("left")).toContainText("// kept");
  });
}

test("an error leads to its line, each time that it is clicked", async ({ page, playground }) => {
  await playground.open(fragment(DOUBLE, `${"// é\n".repeat(200)}fn f(x: i32) -> i32 { missing }`));
  for (const _ of [1, 2]) {
    await playground.editor("right").press("ControlOrMeta+Home");
    await playground.button("Right 201:23").click();
    await expect(page.locator("#right .cm-lintRange-error")).toBeInViewport();
  }
  await page.keyboard.insertText("x + x");
  await playground.expectVerdict("equivalent");
});
