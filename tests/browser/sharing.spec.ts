// Permalinks, drafts and history.
import { execFileSync } from "node:child_process";
import { expect, fragment, test } from "./playground.ts";
import { CLI, ROOT } from "./servers.ts";

const MINE = "fn mine(x: i32, y: i32) -> (i32, i32) { (y, x) }";

test("a permalink made by the page opens in another browser", async ({ browser, page, playground }) => {
  await playground.open("#example=swap");
  await page.getByLabel("Integers").selectOption("wrapping");
  await playground.button("Share").click();
  await page.getByLabel("Title").fill("Größe");
  await page.getByLabel("Note").fill("Two\nlines");
  await playground.button("Copy link").click();
  await expect.poll(playground.clipboard).toContain("#v1=");

  const other = await browser.newPage();
  await other.goto(await playground.clipboard());
  await expect(other.locator("#verdict")).toHaveAttribute("data-verdict", "equivalent");
  await expect(other.locator("#lesson")).toContainText("GrößeTwo lines");
  await other.close();
});

test("a permalink made by the command line opens", async ({ page, playground }) => {
  const files = ["left", "right"].map((side) => `static/examples/swap/${side}.rs`);
  const options = ["--base", playground.url, "--ints", "wrapping"];
  await page.goto(execFileSync(CLI, ["link", ...files, ...options], { cwd: ROOT, encoding: "utf8" }));
  await playground.expectVerdict("equivalent");
  await expect(page.getByLabel("Integers")).toHaveValue("wrapping");
});

test("a link that is cut off, newer or too large says so", async ({ page, playground }) => {
  for (const [link, message] of [
    [fragment(MINE, MINE).slice(0, -9), "cut off"],
    ["#v2=abc", "newer version"],
    [fragment(" ".repeat(2 << 20), ""), "at most 1 MiB"],
    ["#example=swa", "no example named"],
  ]) {
    await playground.open(link);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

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
  await expect(page.locator("#drafts a")).toHaveText([/fn edited/, /fn mine/]);
  await page.getByRole("button", { name: "Delete fn edited" }).click();
  await page.locator("#drafts a").click();
  await expect(playground.editor("left")).toHaveText(MINE);
});

test("two tabs on one draft keep both texts", async ({ context, page, playground }) => {
  await playground.open();
  await playground.type("left", "fn first() {}");
  await expect(page).toHaveURL(/#draft=/);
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

test("tags and fences stay text, on the page and in Markdown", async ({ page, playground }) => {
  const hostile = "<script>document.title = 1</script> <img src=x> ``` [a](b)";
  const source = `fn f() {} /* ${hostile}\n\`\`\`\n*/`;
  await playground.open(fragment(source, source, { title: hostile, note: hostile }));
  await playground.expectVerdict("equivalent");
  await expect(page.locator("#lesson h2")).toHaveText(hostile);
  await expect(page.locator("#lesson p")).toHaveText(hostile);
  await expect(page.locator("main script, main img:not(.cm-widgetBuffer)")).toHaveCount(0);
  await playground.button("Share").click();
  await playground.button("Copy as Markdown").click();
  await expect.poll(playground.clipboard).toContain(`\`\`\`\`rust\n${source}\n\`\`\`\`\n`);
  expect(await playground.clipboard()).toContain("### \\<script\\>");
});

test("the copied iframe works in another page", async ({ page, playground, site }) => {
  await playground.open("#example=halve");
  await playground.button("Share").click();
  await playground.button("Copy as an iframe").click();
  await expect.poll(playground.clipboard).toContain("<iframe");
  const [notes, read] = [await playground.clipboard(), site.read];
  site.read = async (path) => (path === "notes.html" ? notes : read(path));
  await playground.open("notes.html");
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("#verdict")).toHaveAttribute("data-verdict", "inequivalent");
  await expect(frame.getByRole("link", { name: "Open in the playground" })).toHaveAttribute("href", /\/#v1=/);
  await expect(frame.getByRole("link", { name: "Tour" })).toHaveCount(0);
});
