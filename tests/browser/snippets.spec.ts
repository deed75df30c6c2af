// Pasted snippets, and code that a macro writes.
import { expect, fragment, test } from "./playground.ts";

const WHOLE = "fn double(x: u8) -> u8 {\n    x.wrapping_mul(2)\n}\n";

test("each kind of snippet is named, and mended by one click that can be undone", async ({
  page,
  playground,
}) => {
  await playground.open(fragment(WHOLE, WHOLE));
  for (const [pasted, cause, label] of [
    ["Try <b>this</b>:\n```rust\nfn f(x: u8) -> u8 { x << 1 }\n```", "Markdown fence", "Keep only the code"],
    ["1 | fn f(x: u8) -> u8 {\n2 |     x << 1\n3 | }", "line numbers", "Remove the line numbers"],
    ["-fn f(x: u8) -> u8 { x }\n+fn f(x: u8) -> u8 { x << 1 }", "a diff", "Keep the new lines"],
    ["x << 1", "in no function", "Put it in fn double(x: u8) -> u8"],
    ["// é\nfn f(x: u8) -> u8 { (Wrapping(x) + Wrapping(x)).0 }", "Wrapping", "Add use std::num::Wrapping;"],
  ] as const) {
    await playground.type("right", pasted);
    await expect(playground.verdict).toContainText(cause);
    await expect(page.locator(".repair")).toContainText(label);
    await page.locator(".repair").click();
    await playground.expectVerdict("equivalent");
    await page.keyboard.press("ControlOrMeta+z");
    await expect(playground.verdict).toContainText(cause);
  }
});

test("two bare methods get an impl each", async ({ page, playground }) => {
  const method = (body: string) => `pub fn area(&self) -> i32 { ${body} }`;
  await playground.open(fragment(method("self.w * self.h"), method("self.h * self.w")));
  await expect(playground.verdict).toContainText("is in no impl");
  await page.locator(".repair").first().click();
  await expect(page.locator(".repair")).toHaveCount(1);
  await page.locator(".repair").click();
  await playground.expectVerdict("equivalent");
});

test("a solution needs no struct", async ({ playground }) => {
  const solution = (body: string) => `impl Solution { pub fn top(a: i32, b: i32) -> i32 { ${body} } }`;
  await playground.open(fragment(solution("max(a, b)"), solution("if a > b { a } else { b }")));
  await playground.expectVerdict("equivalent");
});

test("the bils that a macro wrote links to its call", async ({ page, playground }) => {
  const left = "macro_rules! scaled { ($e:expr) => { $e / 77 } }\nfn f(x: u8) -> u8 {\n    1 + scaled!(x)\n}";
  await playground.open(fragment(left, "fn f(x: u8) -> u8 { x }"));
  await playground.expectVerdict("inequivalent");
  await playground.editor("bils").getByText("77", { exact: true }).hover();
  await expect(async () => {
    const linked = await page.locator("#left .linked").allTextContents();
    expect(linked.join("")).toBe("scaled!(x)");
  }).toPass();
});
