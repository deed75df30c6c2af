// Assumptions, "only where left returns", and the next step that a verdict offers.
import { expect, fragment, test } from "./playground.ts";

const [UNDO, REDO] = ["ControlOrMeta+z", "ControlOrMeta+Shift+z"];
const SIGNS = fragment("fn f(x: i32) -> i32 { x }", "fn f(x: i32) -> i32 { x.wrapping_abs() }");
const [DIVIDES, GUARDS] = ["fn f(x: u8) -> u8 { 100 / x }", "fn f(x: u8) -> u8 { 100 / x.max(1) }"];

test("an assumption is checked, named, undone, and kept in the draft and the link", async ({
  page,
  playground,
}) => {
  await playground.open(SIGNS);
  await playground.expectVerdict("inequivalent");
  const field = page.getByLabel("Assume");
  await field.fill("x > 0 && <b>y");
  await playground.expectVerdict("error");
  await expect(playground.verdict).toContainText("Assumption x > 0 && <b>y, column");
  await expect(field).toHaveAttribute("aria-invalid", "true");

  await field.fill("x >= 0");
  await playground.expectVerdict("equivalent");
  await expect(playground.verdict).toContainText("Assuming x >= 0.");
  await field.press(UNDO);
  await field.press(UNDO);
  await expect(field).toHaveValue("");
  await playground.expectVerdict("inequivalent");
  await field.press(REDO);
  await field.press(REDO);
  await page.getByLabel("Only where left returns").check();

  const expectKept = async () => {
    await expect(field).toHaveValue("x >= 0");
    await expect(page.getByLabel("Only where left returns")).toBeChecked();
    await playground.expectVerdict("equivalent");
  };
  await expect(page).toHaveURL(/#draft=/);
  await page.reload();
  await expectKept();
  await playground.button("Share").click();
  await playground.button("Copy link").click();
  await expect.poll(playground.clipboard).toContain("#v2=");
  const link = await playground.clipboard();
  await playground.open(SIGNS);
  await expect(field).toHaveValue("");
  await page.goto(link);
  await expectKept();
});

test("a panic on either side can be set aside", async ({ page, playground }) => {
  const choice = page.getByLabel("Only where left returns");
  for (const link of [fragment(DIVIDES, GUARDS), fragment(GUARDS, DIVIDES)]) {
    await playground.open(link);
    await playground.expectVerdict("inequivalent");
    await page.locator("#next").click();
    await playground.expectVerdict("equivalent");
    await playground.expectSides(DIVIDES, GUARDS);
    await expect(choice).toBeChecked();
    await choice.press(UNDO);
    await expect(choice).not.toBeChecked();
  }
});

test("an inconclusive check offers a proof up to the size covered", async ({ page, playground }) => {
  const fold = (order: string) =>
    `fn f(v: &[u8]) -> u8 { v.iter()${order}.fold(1, |a, x| x.wrapping_mul(a)) }`;
  await playground.open(fragment(fold(""), fold(".rev()")));
  await playground.expectVerdict("inconclusive");
  await page.getByRole("button", { name: /^Prove it up to length/ }).click();
  await expect(page.getByLabel("Assume")).toHaveValue(/^v\.len\(\) <= \d+$/);
});
