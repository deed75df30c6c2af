// Running both sides: typed arguments, the stepper, and calls one at a time.
import { expect, fragment, test } from "./playground.ts";

test("an equivalent pair can be run, and stepped to its final state", async ({ page, playground }) => {
  await playground.open("#tour=loops");
  await playground.run({ n: "4" });
  await expect(page.locator(".outcome .text")).toHaveText(["returns 10", "returns 10"]);
  await page.getByRole("slider", { name: "Left: step" }).press("End");
  await expect(page.locator("#left-outcome")).toContainText("at the end, line 9");
  await expect(page.locator("#left-outcome .variables li")).toHaveText(["n = 4", "total = 10", "next = 0"]);
});

test("the stepper shows collections, targets and captures, and stops once a turn", async ({
  page,
  playground,
}) => {
  const source = `use std::collections::{BTreeSet, HashMap};
fn f(out: &mut u8) {
    let (last, map, set);
    (map, set) = (HashMap::from([(1, 2)]), BTreeSet::from([3]));
    for i in 0..2 {}
    let mut add = |k: u8| *out += k;
    add(4);
    last = 5;
}`;
  await playground.open(fragment(source, source));
  await playground.run({ out: "&mut 1" });
  const stepper = page.locator("#left-outcome .stepper");
  const held = "out = &mut 1, map = {1: 2}, set = {3}";
  const steps = [
    ["before line 3", "out = &mut 1"],
    ["before line 4", "out = &mut 1"],
    ["a turn of the loop at line 5", `${held}, i = 0`],
    ["a turn of the loop at line 5", `${held}, i = 1`],
    ["before line 6", held],
    ["before line 7", `${held}, add = <fn(u8)>`],
    ["before line 6", "out = &mut 1, k = 4"],
    ["before line 8", "out = &mut 5, map = {1: 2}, set = {3}, add = <fn(u8)>"],
    ["at the end, line 9", "out = &mut 5, last = 5, map = {1: 2}, set = {3}, add = <fn(u8)>"],
  ];
  for (const [index, [moment, variables]] of steps.entries()) {
    await expect(stepper).toContainText(`Step ${index + 1} of ${steps.length}, ${moment}`);
    await expect(stepper.locator("li")).toHaveText(variables.split(", "));
    await playground.button("Left: step on").click();
  }
});

test("typed arguments show their form, and outlast an edit and its witness", async ({ page, playground }) => {
  const side = (body: string) => `fn f(v: &[Option<u8>]) -> usize { ${body} }`;
  const field = page.getByLabel("Argument v");
  await playground.open(fragment(side("v.len()"), side("v.len()")));
  await expect(field).toHaveAttribute("placeholder", "&[Some(1), Some(2)]");
  await field.fill("[None]");
  await playground.type("right", side("1"));
  await playground.expectVerdict("inequivalent");
  await expect(field).toHaveValue("[None]");
  await playground.button("Use the verdict's input").click();
  await expect(field).toHaveValue("&[]");
});

test("a run during a check becomes the verdict if it shows a difference", async ({ page, playground }) => {
  // Mixing `x` in again keeps a solver from undoing the turns.
  const mix = "let mut h = x; for _ in 0..9 { h = (h ^ h >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ x }";
  let hash = 918273645546372819n;
  for (let turn = 0; turn < 9; turn++)
    hash = BigInt.asUintN(64, (hash ^ (hash >> 29n)) * 0x9e3779b97f4a7c15n) ^ 918273645546372819n;
  await playground.open(
    fragment(`fn f(x: u64) -> bool { ${mix} h == ${hash} }`, "fn f(x: u64) -> bool { false }"),
  );
  await page.getByLabel("Argument x").fill("918273645546372819");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator("#progress")).toContainText("120 s");
  await playground.run({});
  await expect(playground.verdict).toContainText(
    "x = 918273645546372819: left returns true; right returns false",
  );
  await expect(page.locator("#progress")).toHaveCount(0);
});

test("methods are called on both sides, with both states, and again after an edit", async ({
  page,
  playground,
}) => {
  const rows = page.locator("#calls tbody tr");
  const call = async (label: string, count: number) => {
    await playground.button(`Call ${label}`).click();
    await expect(rows).toHaveCount(count);
  };
  await playground.open("#tour=private-state");
  await call("Switch::new()", 1);
  await playground.button("Call s.press()").dblclick();
  await expect(rows).toHaveCount(3);
  await expect(rows.first().locator("li")).toHaveText([
    "s = Switch { is_on: false }",
    "s = Switch { presses: 2 }",
  ]);
  await expect(page.locator("#calls .stepper")).toHaveCount(2);
  await playground.button("Take back").click();
  await expect(rows).toHaveCount(2);

  const adder = (body: string) =>
    `fn adder() -> impl FnMut(u8) -> u8 { let mut sum = 0; move |n| { ${body}; sum } }`;
  await playground.open(fragment(adder("sum += n"), adder("sum += n")));
  await call("adder()", 1);
  await page.getByLabel("Argument arg0").fill("7");
  await call("result(arg0)", 2);
  await call("result(arg0)", 3);
  await playground.type("right", adder("sum = n"));
  await expect(rows.first().locator("td")).toHaveText(["returns 14sum = 14", "returns 7sum = 7"]);
  await playground.expectVerdict("inequivalent");
  await playground.button("Start again").click();
  await expect(playground.button("Call adder()")).toBeVisible();
});

test("a run that runs out of steps says so", async ({ page, playground }) => {
  const slow = "fn f(x: u64) -> u64 { let mut n = 0; while n < x { n += 1 } n }";
  await playground.open(fragment("fn f(x: u64) -> u64 { x + 1 }", slow));
  await playground.expectVerdict("inequivalent");
  await page.getByLabel("Argument x").fill("4000000000");
  await playground.button("Run and step through").click();
  await expect(page.locator("#witness .remark")).toContainText("The right side ran out of steps");
});

test("a run shows that it is busy, and can be stopped", async ({ page, playground }) => {
  await playground.open("#tour=loops");
  await playground.expectVerdict("equivalent");
  await page.getByLabel("Argument n").fill("4");
  await playground.button("Run and step through").click();
  await expect(page.locator(".stepper")).toHaveCount(2);
  const sign = page.getByRole("progressbar", { name: "Run" });
  await expect(sign).toBeHidden();
  // The workers no longer answer, as during a long run.
  await Promise.all(page.workers().map((worker) => worker.evaluate("self.onmessage = () => {}; 0")));
  await playground.button("Run and step through").click();
  await expect(sign).toBeVisible();
  await playground.button("Stop the run").click();
  await expect(sign).toBeHidden();
  await expect(page.locator("#witness .fault")).toHaveText("The run was stopped.");
  await playground.button("Run and step through").click();
  await expect(page.locator(".outcome .text")).toHaveText(["returns 10", "returns 10"]);
});
