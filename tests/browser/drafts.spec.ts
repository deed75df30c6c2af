// Drafts, and the ways in which one could be lost.
import { expect, fragment, test } from "./playground.ts";

const MINE = "fn mine(x: i32, y: i32) -> (i32, i32) { (y, x) }";

test("a draft survives a reload, a link, an example and their edits", async ({ page, playground }) => {
  await playground.open();
  await playground.type("left", MINE);
  await expect(page).toHaveURL(/#draft=/);
  await page.reload();
  await expect(playground.editor("left")).toHaveText(MINE);
  await playground.open();
  await expect(playground.editor("left")).toHaveText(MINE);

  await playground.open(fragment("fn linked() {}", "fn linked() {}"));
  await expect(playground.editor("left")).toHaveText("fn linked() {}");
  await playground.type("left", "fn edited() {}");
  await expect(page).toHaveURL(/#draft=/);
  await page.goBack();
  await expect(playground.editor("left")).toHaveText("fn linked() {}");
  await page.goBack();
  await expect(playground.editor("left")).toHaveText(MINE);

  await playground.open("#example=halve");
  await playground.button("Examples").click();
  await expect(page.locator("#drafts a")).toHaveText([/fn edited/, /Swap without/]);
  await page.getByRole("button", { name: "Delete fn edited" }).click();
  await page.locator("#drafts a").click();
  await expect(playground.editor("left")).toHaveText(MINE);
});

test("two tabs on one draft keep both texts", async ({ context, page, playground }) => {
  await playground.startDraft("fn first() {}");
  const other = await context.newPage();
  await other.goto(page.url());
  await other.locator("#left .cm-content").fill("fn other() {}");
  await playground.type("left", "fn second() {}");
  await playground.button("Examples").click();
  const drafts = async () => (await page.locator("#drafts a").allTextContents()).sort();
  await expect.poll(drafts).toEqual(["fn other() {}", "fn second() {}"]);
});

test("text that another tab writes over gets a draft of its own", async ({ context, page, playground }) => {
  await playground.open();
  await playground.type("left", "fn first() {}");
  await expect(page).toHaveURL(/#draft=/);
  const shared = page.url();
  const other = await context.newPage();
  await other.goto(shared);
  await other.locator("#left .cm-content").fill("fn other() {}");
  await expect(page).not.toHaveURL(shared);
  await page.reload();
  await expect(playground.editor("left")).toHaveText("fn first() {}");
  await expect(other).toHaveURL(shared);
});

test("drafts of every version open, and a newer one is left alone", async ({ page, playground }) => {
  const pair = '{"left":{"text":"fn a() {}"},"right":{"text":"fn b() {}"},"ints":"wrapping"}';
  const stored = [pair, `{"version":2,"pair":${pair},"with":{"edition":"2021"}}`, '{"version":4}'];
  await playground.open();
  await page.evaluate((all) => {
    for (const [id, json] of all.entries()) localStorage.setItem(`rust2bils.draft.${id}`, json);
  }, stored);
  for (const [id, edition] of ["", "2021"].entries()) {
    await playground.open(`#draft=${id}`);
    await playground.expectSides("fn a() {}", "fn b() {}");
    await expect(page.getByLabel("Integers")).toHaveValue("wrapping");
    await expect(page.getByLabel("Edition")).toHaveValue(edition);
  }
  await playground.open("#draft=2");
  await expect(page.getByRole("alert")).toContainText("newer version");
  await playground.startDraft(MINE);
  expect(await page.evaluate(() => localStorage.getItem("rust2bils.draft.2"))).toBe(stored[2]);
});

test("a double click deletes one draft, and that can be undone", async ({ page, playground }) => {
  const texts = ["fn a() {}", "fn b() {}", "fn c() {}"];
  for (const text of texts) await playground.startDraft(text);
  await playground.button("Examples").click();
  await playground.button("Delete fn c() {}").dblclick();
  await expect(page.locator("#drafts del")).toHaveText(["fn c() {}"]);
  expect(await playground.storedTexts()).toEqual(["fn a() {}", "fn b() {}"]);

  await playground.button("Close").click();
  await playground.button("Examples").click();
  await playground.button("Undo deleting fn c() {}").click();
  await expect.poll(playground.storedTexts).toEqual(texts);
  await page.reload();
  await expect(playground.editor("left")).toHaveText("fn c() {}");
});

test("drafts begun at the same time by the clock are all kept", async ({ page, playground }) => {
  await page.addInitScript(() => {
    Date.now = () => 1000;
  });
  const texts = ["fn a() {}", "fn b() {}"];
  for (const text of texts) await playground.startDraft(text);
  expect(await playground.storedTexts()).toEqual(texts);
});

test("a file does not replace the only copy of what was typed", async ({ playground }) => {
  await playground.startDraft(MINE);
  await playground.openFile("left", "a.rs", "fn a() {}");
  await playground.openFile("right", "b.rs", "fn b() {}");
  await playground.expectSides("fn a() {}", "fn b() {}");
  expect(await playground.storedTexts()).toEqual(["fn a() {}", MINE]);
});

test("a file that is slow to read does not land in the next pair", async ({ page, playground }) => {
  const draft = await playground.startDraft(MINE);
  await playground.open("#example=halve");
  const held = await page.evaluateHandle(() => {
    const read = FileReader.prototype.readAsArrayBuffer;
    const reads: (() => Promise<unknown>)[] = [];
    FileReader.prototype.readAsArrayBuffer = function (file) {
      reads.push(() => {
        read.call(this, file);
        return new Promise((resolve) => this.addEventListener("loadend", resolve));
      });
    };
    return reads;
  });
  await playground.openFile("left", "a.rs", "fn late() {}");
  await page.goto(draft);
  await expect(playground.editor("left")).toHaveText(MINE);
  expect(await held.evaluate(async (reads) => (await Promise.all(reads.map((read) => read()))).length)).toBe(
    1,
  );
  expect(await playground.storedTexts()).toEqual([MINE]);
});

test("with the storage full, a draft lasts as long as the page, which asks before closing", async ({
  page,
  playground,
}) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playground.startDraft(MINE);
  await expect(page.getByRole("alert")).toContainText("not keeping your text");
  await playground.open("#example=halve");
  await playground.button("Examples").click();
  await page.locator("#drafts a").click();
  await expect(playground.editor("left")).toHaveText(MINE);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("an example keeps its title and note while they are true", async ({ page, playground }) => {
  const [title, note] = [page.locator("#lesson h2"), page.locator("#lesson p")];
  await playground.open("#example=halve");
  await expect(page).toHaveTitle("Divide or shift · rust2bils");
  const words = (await note.textContent()) ?? "";
  await page.getByLabel("Integers").selectOption("wrapping");
  await playground.button("Swap sides").click();
  await expect(page).toHaveURL(/#draft=/);
  await page.reload();
  await expect(note).toHaveText(words);
  await playground.type("left", MINE);
  await expect(note).toHaveText("");
  await expect(title).toHaveText("Divide or shift");
  await playground.type("right", MINE);
  await expect(title).toHaveCount(0);
  await expect(page).toHaveTitle("rust2bils");
});

test("the list tells drafts apart, and renames them", async ({ page, playground }) => {
  const rows = page.locator("#drafts li");
  for (const [time, text, verdict] of [
    ["2031-03-04T05:06:07", "fn start() { panic!() }", "inequivalent"],
    ["2032-03-04T05:06:07", "fn start() { () }", "equivalent"],
  ] as const) {
    await page.clock.setFixedTime(time);
    await playground.startDraft(text);
    await playground.expectVerdict(verdict);
  }
  await playground.button("Examples").click();
  await expect(rows).toHaveText([
    /Open now · Edited 3\/4\/2032.*=Equivalent/,
    /}Edited 3\/4\/2031.*Not equivalent/,
  ]);

  const name = page.getByLabel("Name of the draft");
  for (const [index, title] of ["Open", "Other"].entries()) {
    await rows.nth(index).getByRole("button", { name: "Rename" }).click();
    await expect(name).toBeFocused();
    await name.fill(title);
    await name.press("Enter");
  }
  await playground.button("Rename Open").click();
  await name.fill("Second thoughts");
  await name.press("Escape");
  await expect(rows.getByRole("link")).toHaveText(["Open", "Other"]);
  await page.reload();
  await expect(page.locator("#lesson h2")).toHaveText("Open");
  await playground.button("Examples").click();
  await expect(rows).toHaveText([/^Open.*=Equivalent/, /^Other.*Not equivalent/]);
});
