// Undo and redo.
import { expect, fragment, type Playground, test } from "./playground.ts";

const [UNDO, REDO] = ["ControlOrMeta+z", "ControlOrMeta+Shift+z"];
const [A, B] = ["fn a() {}", "fn b() {}"];

/** Each starts from the draft B, which was begun after the draft A at `first`. */
const openings: Record<string, (playground: Playground, first: string) => Promise<unknown>> = {
  "a reload": ({ page }) => page.reload(),
  "another draft": ({ page }, first) => page.goto(first),
  "an example": ({ open }) => open("#example=halve"),
  "a step of the tour": ({ page }) => page.getByRole("link", { name: "Tour" }).click(),
  "a link with the same left side": ({ open }) => open(fragment(B, A)),
  "going back": ({ page }) => page.goBack(),
};

for (const [name, opening] of Object.entries(openings)) {
  test(`undo does not reach across ${name}`, async ({ page, playground }) => {
    const first = await playground.startDraft(A);
    await playground.startDraft(B);
    await playground.button("Swap sides").click();
    await playground.button("Swap sides").click();
    await opening(playground, first);
    await expect(playground.verdict).toHaveAttribute("data-verdict", /equivalent|error/);
    const shown = async () => [page.url(), await page.locator(".sources .cm-line").allTextContents()];
    const opened = await shown();
    for (const target of [
      playground.editor("left"),
      playground.editor("right"),
      playground.button("Share"),
    ]) {
      for (const key of [UNDO, REDO]) {
        await target.press(key);
        expect(await shown()).toEqual(opened);
      }
    }
    // What the browser's Edit menu sends.
    await playground.editor("left").focus();
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", commands: ["undo"] });
    expect(await shown()).toEqual(opened);
    expect(await playground.storedTexts()).toEqual([A, B]);
  });
}

test("typing is undone a run at a time, with the cursor where the change was", async ({
  page,
  playground,
}) => {
  await page.addInitScript(() => {
    performance.now = () => 0;
  });
  await playground.open(fragment(A, B));
  await playground.editor("left").press("Home");
  await page.keyboard.type("pub ");
  await page.keyboard.press("End");
  await page.keyboard.type(" // so");
  await playground.type("right", A);
  await playground.editor("left").press(UNDO);
  await playground.expectSides(`pub ${A}`, A);
  await page.keyboard.press(UNDO);
  await playground.expectSides(A, A);
  await page.keyboard.press("Control+y");
  await page.keyboard.type("const ");
  await playground.expectSides(`pub const ${A}`, A);
  expect(await playground.storedTexts()).toEqual([`pub const ${A}`]);
});

test("a swap is undone and redone on both sides, wherever the focus is", async ({ page, playground }) => {
  const [rust, bils] = [`${A} ${B}`, "fun _ -> ()"];
  await playground.open(fragment(rust, { text: bils, bils: true }));
  await page.getByLabel("Left entry function").selectOption("b");
  const expectRustOn = async (side: string, other: string) => {
    await (side === "Left" ? playground.expectSides(rust, bils) : playground.expectSides(bils, rust));
    await expect(page.getByLabel(`${side} language`)).toHaveValue("rust");
    await expect(page.getByLabel(`${other} language`)).toHaveValue("bils");
    await expect(page.getByLabel(`${side} entry function`)).toHaveValue("b");
  };
  const swap = playground.button("Swap sides");
  await swap.click();
  for (const target of [swap, playground.editor("left"), playground.editor("right")]) {
    await target.press(UNDO);
    await expectRustOn("Left", "Right");
    await target.press(REDO);
    await expectRustOn("Right", "Left");
  }
});

test("opening a file is undone with its language", async ({ page, playground }) => {
  await playground.open(fragment(A, B));
  await playground.openFile("left", "a.bils", "fun _ -> ()");
  await expect(page.getByLabel("Left language")).toHaveValue("bils");
  await playground.editor("left").press(UNDO);
  await playground.expectSides(A, B);
  await expect(page.getByLabel("Left language")).toHaveValue("rust");
});
