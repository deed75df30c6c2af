// Linked panes, rules, witnesses, the other views, the tour and the gallery.
import { expect, fragment, test } from "./playground.ts";

test("a statement and its bils share a tint, and helpers start folded", async ({ page, playground }) => {
  await playground.open("#example=swap");
  await playground.expectVerdict("inequivalent");
  const tint = async (pane: string, hasText: string) =>
    (await page.locator(`#${pane} .cm-line`, { hasText }).first().getAttribute("class"))?.match(
      /tint-\d/,
    )?.[0];
  expect(await tint("left", "y += x")).toBeDefined();
  expect(await tint("bils", "y :=")).toBe(await tint("left", "y += x"));
  expect(await tint("bils", "y :=")).not.toBe(await tint("left", "x -= y"));

  await expect(page.locator("#bils .fold", { hasText: "helpers" }).first()).toBeVisible();
  await expect(playground.editor("bils")).not.toContainText("2147483647");
  await page.getByLabel("Show helpers").check();
  await expect(playground.editor("bils")).toContainText("2147483647");
});

test("the cursor or the pointer shows the counterpart and the rule", async ({ page, playground }) => {
  await playground.open("#tour=loops");
  await playground.expectVerdict("equivalent");
  await playground.editor("left").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Home", "ArrowRight"])
    await page.keyboard.press(key);
  await expect(page.locator("#bils .linked").first()).toContainText("let rec");
  await expect(page.locator("#why")).toContainText("calls itself");
  await expect(page.locator("#why pre")).toHaveCount(2);

  await page.locator("#bils .cm-line", { hasText: "next :=" }).getByText("next").first().hover();
  await expect(page.locator("#left .linked").first()).toContainText("next");
});

test("Why holds while the pointer travels, can be pinned, and leaves a comment alone", async ({
  page,
  playground,
}) => {
  const source =
    "fn f(x: u8) -> u8 {\n    // Halves it.\n    let half = |n: u8| n / 2;\n    if x > 9 { half(x) } else { 0 }\n}";
  const [why, line] = [
    page.locator("#why h2"),
    (number: number) => page.locator("#left .cm-line").nth(number - 1),
  ];
  await page.clock.install();
  await playground.open(fragment(source, source));
  await playground.expectVerdict("equivalent");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const rest = async (number: number) => {
    await line(number).hover({ position: { x: 8, y: 8 } });
    await page.clock.runFor(1000);
  };
  await rest(3);
  await expect(why).toContainText("Closures");
  await line(4).hover();
  await playground.button("Pin").hover();
  await page.clock.runFor(1000);
  await expect(why).toContainText("Closures");

  await playground.button("Pin").click();
  await rest(4);
  await expect(why).toContainText("Closures");
  await playground.button("Pin").click();
  await rest(4);
  await expect(why).toContainText("If");
  await rest(2);
  await expect(why).toContainText("Point at any code");
  await expect(page.locator(".linked")).toHaveCount(0);
});

test("the margin of a line stands for its statement", async ({ page, playground }) => {
  await playground.open("#example=swap");
  await playground.expectVerdict("inequivalent");
  await page.locator("#left .cm-line", { hasText: "y += x" }).hover({ position: { x: 8, y: 8 } });
  await expect(page.locator("#bils .cm-line:has(.linked)")).toHaveText([/y := /]);
});

test("pointing scrolls the counterpart into view", async ({ page, playground }) => {
  await playground.open("#example=sorts");
  await playground.expectVerdict("equivalent");
  await page.locator("#right").getByText("while").last().hover();
  await expect(page.locator("#bils .linked").first()).toBeInViewport();
});

test("a witness is marked, flagged, stepped through and run again", async ({ page, playground }) => {
  const left = "fn f(x: u8) -> (u8, u8) {\n    let mut y = x;\n    y += 1;\n    (x, y)\n}";
  await playground.open(
    fragment(left, "fn f(x: u8) -> (u8, u8) {\n    (x, if x == 7 { 0 } else { x + 1 })\n}"),
  );
  await expect(page.locator("#left-outcome mark")).toHaveText("8");
  await expect(page.locator("#right-outcome mark")).toHaveText("0");
  await playground.button("Copy the reproducing program").click();
  await expect.poll(playground.clipboard).toContain("fn main()");

  await playground.button("Run and step through").click();
  await expect(page.locator("#left .step")).toContainText("let mut y");
  await playground.button("Left: step on").click();
  await playground.button("Left: step on").click();
  await expect(page.locator("#left-outcome .variables li")).toHaveText(["x = 7", "y = 8"]);

  const run = async (argument: string) => {
    await page.getByLabel("Argument x").fill(argument);
    await page.keyboard.press("Enter");
  };
  await run("u8::MAX");
  await expect(page.locator("#left .panics")).toContainText("y += 1");
  await expect(page.locator("#witness")).toContainText("shows no difference");
  await run("256");
  await expect(page.locator("#witness .fault")).toContainText("u8");
  await playground.expectVerdict("inequivalent");
});

test("the other views show the tree, the diff and the merged result", async ({ page, playground }) => {
  await playground.open("#example=cell-write");
  await playground.button("Syntax tree").click();
  await expect(page.locator("#view .cm-line", { hasText: "ident:" }).first()).toBeInViewport();
  await expect(playground.editor("view")).not.toContainText("attrs");
  await playground.button("Diff").click();
  await expect(page.locator("#view .cm-line").first()).toContainText(/^ let \w+ params =/);
  await expect(page.locator("#view .removed").first()).toContainText("-");
  await expect(page.locator("#view .added").first()).toContainText("+");
  await playground.button("Symbolic").click();
  await expect(playground.editor("view")).toContainText(/if .* then 3 else .*if .* 4/s);
});

test("fields, text and iterators read well enough for a slide", async ({ playground }) => {
  const source = `pub struct Account { pub balance: u32, pub fees: u32 }
impl Account {
    pub fn pay(&mut self, bills: &[u32]) -> String {
        self.balance -= bills.iter().filter(|n| **n > 1).map(|n| n + 1).sum::<u32>();
        format!("Left over: {}", self.balance)
    }
}`;
  await playground.open(fragment(source, source));
  await playground.expectVerdict("equivalent");
  await playground.button("Copy my functions").click();
  await expect.poll(playground.clipboard).toContain("Iterator_map");
  const [left] = (await playground.clipboard()).split("(* right *)");
  expect(left).toContain('(* "Left over: " *)');
  expect(left).toContain("(* balance *)");
  expect(left).not.toMatch(/Filter_map|\d+ :: \d+/);
  expect(left.split("\n").length).toBeLessThan(25);
});

test("the gallery lists examples by topic, each with a short link", async ({ page, playground }) => {
  await playground.open();
  await playground.button("Examples").click();
  await expect(page.getByRole("heading", { name: "Faults from real rewrites" })).toBeVisible();
  expect(await page.getByRole("dialog").getByRole("link").count()).toBeGreaterThanOrEqual(25);
  await page.getByRole("link", { name: "Divide or shift" }).click();
  await expect(page).toHaveURL(/#example=halve$/);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(playground.editor("right")).toContainText(">>");
});
