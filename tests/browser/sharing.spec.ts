// Permalinks, Markdown and iframes.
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
  const options = ["--base", playground.url, "--ints", "wrapping", "--edition", "2021"];
  await page.goto(execFileSync(CLI, ["link", ...files, ...options], { cwd: ROOT, encoding: "utf8" }));
  await playground.expectVerdict("equivalent");
  await expect(page.getByLabel("Integers")).toHaveValue("wrapping");
  await expect(page.getByLabel("Edition")).toHaveValue("2021");
});

test("a link that is cut off, newer or too large says so, and shows no other pair", async ({
  page,
  playground,
}) => {
  await playground.startDraft(MINE);
  for (const [link, message] of [
    [fragment(MINE, MINE).slice(0, -9), "cut off"],
    ["#v4=abc", "newer version"],
    [fragment(" ".repeat(2 << 20), ""), "at most 1 MiB"],
    ["#example=swa", "no example named"],
    ["#tour=loop", "has no step"],
  ]) {
    await playground.open(link);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator("#verdict, .editor")).toHaveCount(0);
  }
  await page.reload();
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.locator("#verdict, .editor")).toHaveCount(0);
  await page.getByRole("link", { name: "Go to the playground" }).click();
  await expect(playground.editor("left")).toHaveText(MINE);
});

test("the edition is kept in links and drafts, which are version 2 only then", async ({
  page,
  playground,
}) => {
  const edition = page.getByLabel("Edition");
  const share = async () => {
    await playground.button("Share").click();
    const address = await page.getByLabel("Permalink").inputValue();
    await playground.button("Close").click();
    return address;
  };
  await playground.open(fragment(MINE, MINE));
  await expect(edition).toHaveValue("");
  await edition.selectOption("2021");
  await expect(page).toHaveURL(/#draft=/);
  await page.reload();
  await expect(edition).toHaveValue("2021");
  const address = await share();
  expect(address).toContain("#v2=");
  await edition.selectOption("");
  expect(await share()).toContain("#v1=");
  await page.goto(address);
  await expect(edition).toHaveValue("2021");
  await playground.expectVerdict("equivalent");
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

test("the copied iframe works in another page, and leaves its history alone", async ({
  page,
  playground,
  site,
}) => {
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

  const entries = () => page.evaluate(() => history.length);
  const before = await entries();
  await frame.locator("#left .cm-content").press("x");
  await expect(frame.locator("#verdict")).toHaveAttribute("data-verdict", "error");
  expect(await entries()).toBe(before);
});

test("Markdown keeps the note's lines, and says what was compared", async ({ playground }) => {
  const file = (half: string) =>
    `pub fn half(x: u8) -> u8 { ${half} }\npub fn next(x: u8) -> u8 { ${half} + 1 }`;
  await playground.open(fragment(file("x / 2"), file("x >> 1"), { note: "Is `>>` safe?\n\nOne\nTwo" }));
  await playground.expectVerdict("inequivalent");
  await playground.button("Share").click();
  await playground.button("Copy as Markdown").click();
  await expect.poll(playground.clipboard).toContain("Is `>>` safe?\n\nOne\\\nTwo\n\n");
  expect(await playground.clipboard()).toContain("Compared:\n\n- `half`: equivalent\n- `next`: inequivalent");
});
