// Why two sides are the same, and where a proof stuck.
import { expect, fragment, test } from "./playground.ts";

test("a proof is told in the user's names, and tied to the editors", async ({ page, playground }) => {
  await playground.open("#example=chain");
  const loop = page.locator("#account .loop");
  await expect(page.locator("#account h3")).toHaveText("Why they are the same");
  await expect(loop.getByLabel("Invariants")).toHaveText("the sum so far equals total");
  await expect(page.locator("#left .changed")).toHaveCount(1);
  await expect(page.locator("#right .changed")).toHaveCount(8);
  const marked = async (selector: string) => (await page.locator(selector).allTextContents()).join("");
  expect(await marked("#right .matched")).toBe("for value in values");

  await loop.hover();
  await expect.poll(() => marked("#right .linked")).toBe("for value in values");
  await expect.poll(() => marked("#left .linked")).toContain(".sum()");
  await loop.getByRole("button", { name: "right line 3" }).click();
  await expect(playground.editor("right")).toBeFocused();

  await playground.type("right", "fn doubled_evens(values: [i32; 6]) -> i32 { 0 }");
  await playground.expectVerdict("inequivalent");
  await expect(page.locator("#account, .changed, .matched")).toHaveCount(0);
});

test("a type's proof relates its fields", async ({ page, playground }) => {
  await playground.open("#example=counter-negated");
  await expect(page.locator("#account .state")).toContainText(
    "left self.n = -(right self.neg) (modulo 2^64)",
  );
  await page.getByText("What changed").click();
  await expect(page.locator("#account .changed").first()).toBeVisible();
  await expect(page.locator("#account .changed").first()).toContainText("n: i64 became neg: i64");
});

test("with no proof, the part that stuck is marked", async ({ page, playground }) => {
  const side = (body: string) => `fn f(v: &[u64]) -> u64 {\nlet mut p = 1u64;\n${body}\np\n}`;
  await playground.open(
    fragment(
      side("for x in v { p = p.wrapping_mul(*x) }"),
      side("for x in v.iter().rev() { p = p.wrapping_mul(*x) }"),
    ),
  );
  await playground.expectVerdict("inconclusive");
  await expect(page.locator("#account h3")).toHaveText("How far the proof came");
  await expect(page.locator("#account .stuck")).toContainText("line 3");
  expect((await page.locator(".cm-content .stuck").allTextContents()).join("")).toContain("for x in v");
});
