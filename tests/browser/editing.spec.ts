// Choosing what is compared: entries, sides, files and languages.
import { expect, fragment, test } from "./playground.ts";

const ONE = "fn one() -> u8 { 1 }";
const TWO = "fn two() -> u8 { 2 }";

test("the entry function can be picked, and the sides swapped", async ({ page, playground }) => {
  await playground.open(fragment(`${ONE}\n${TWO}`, TWO));
  await playground.expectVerdict("equivalent");
  await expect(playground.verdict).toContainText("Only on the left");
  await page.getByLabel("Left entry function").selectOption("one");
  await expect(playground.verdict).toContainText("left returns 1; right returns 2");
  await playground.button("Swap sides").click();
  await expect(playground.verdict).toContainText("left returns 2; right returns 1");
  await page.getByLabel("Right entry function").selectOption("two");
  await playground.expectVerdict("equivalent");
});

test("a file's parts get a verdict each, and one can be chosen", async ({ page, playground }) => {
  const file = (half: string, limit: number) =>
    `pub fn half(x: u8) -> u8 { ${half} }\npub fn small(x: u8) -> bool { x < ${limit} }\n${ONE}`;
  await playground.open(fragment(file("x / 2", 9), file("x >> 1", 10)));
  await playground.expectVerdict("inequivalent");
  await expect(playground.verdict).toContainText("Unchanged: one.");
  const part = (name: string) => page.locator("#parts").getByRole("button", { name });
  await expect(part("half")).toContainText("Equivalent");
  await expect(part("small")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("#witness input")).toHaveValue("9");

  await part("half").click();
  await expect(page.locator("#witness input")).toHaveValue("");
  await expect(page.locator("#parts .detail")).toContainText("Proved");
  await playground.expectVerdict("inequivalent");

  await page.getByLabel("Left entry function").selectOption("half");
  await expect(page.getByLabel("Right entry function")).toHaveValue("half");
  await playground.expectVerdict("equivalent");
  await expect(page.locator("#compared")).toHaveText("Compared: half");
});

test("a choice that no longer exists falls back to the whole file", async ({ page, playground }) => {
  await playground.open(fragment(`${ONE}\n${TWO}`, `${ONE}\n${TWO}`));
  await page.getByLabel("Left entry function").selectOption("two");
  await playground.type("left", ONE);
  await expect(page.locator("#compared")).toHaveText("Compared: one");
  await playground.expectVerdict("equivalent");
});

test("a file can be opened as Windows saves it, or dropped", async ({ page, playground }) => {
  await playground.open(fragment(ONE, ONE));
  const buffer = Buffer.from("\ufefffn one() -> u8 {\r\n\tnone\r\n}");
  await page.getByLabel("Open a file on the left").setInputFiles({ name: "a.rs", mimeType: "", buffer });
  await expect(page.locator("#left .cm-lintRange-error")).toHaveText("none");

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "b.rs"));
    return transfer;
  }, TWO);
  await playground.editor("left").dispatchEvent("drop", { dataTransfer });
  await expect(playground.editor("left")).toHaveText(TWO);
  await playground.expectVerdict("inequivalent");
});

test("a file that is not text, or is too large, leaves the editor as it was", async ({
  page,
  playground,
}) => {
  await playground.open(fragment(ONE, ONE));
  for (const [buffer, cause] of [
    [Buffer.from([0x66, 0x0a, 0xe9]), "line 2 has bytes that are not UTF-8"],
    [Buffer.alloc(9 << 20, " "), "limit of 8 MiB"],
  ] as const) {
    await page.getByLabel("Open a file on the left").setInputFiles({ name: "a.rs", mimeType: "", buffer });
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(playground.editor("left")).toHaveText(ONE);
  }
});

test("a side can be hand-written bils", async ({ page, playground }) => {
  await playground.open(fragment("fn f(x: u8) -> u8 { x / 2 }", ""));
  await page.getByLabel("Right language").selectOption("bils");
  await playground.type("right", "fun x -> if x > 255 then 0 else x / 2");
  await playground.expectVerdict("equivalent");
  await playground.type("right", "fun x -> x + true");
  await playground.expectVerdict("error");
  await expect(page.locator("#right .cm-lintRange-error").first()).toBeVisible();
});
