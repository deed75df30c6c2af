// Taking a lesson: each task, what is hidden, and what is kept.
import { execFileSync } from "node:child_process";
import { expect, fragment, lessonFragment, Playground, test } from "./playground.ts";
import { CLI, ROOT } from "./servers.ts";

const half = (body: string) => `fn half(x: i8) -> i8 { ${body} }`;
const [DIVIDE, SHIFT] = [half("x / 2"), half("x >> 1")];

test("a prediction comes before the verdict, counts once, and can be reset", async ({ page, playground }) => {
  await playground.open(lessonFragment([DIVIDE, SHIFT, { task: "predict", solution: "They round apart." }]));
  await expect(playground.editor("bils")).toContainText("half");
  await playground.editor("right").press("x");
  await playground.editor("right").press("ControlOrMeta+Enter");
  await playground.expectSides(DIVIDE, SHIFT);
  await expect(page.getByLabel("Integers")).toBeDisabled();
  await expect(playground.button("Swap sides")).toBeDisabled();
  // Trying an input is fair, and still gives no verdict.
  await playground.run({ x: "-3" });
  await expect(page.locator(".outcome .text")).toHaveText(["returns -1", "returns -2"]);
  await expect(playground.verdict).toHaveText("The verdict is hidden until you answer.");
  await expect(playground.task).not.toContainText("round apart");

  await playground.button("Equivalent").click();
  await playground.expectVerdict("inequivalent");
  await page.reload();
  await expect(playground.task).toContainText(/that is wrong.*round apart/);
  await expect(playground.button("Not equivalent")).toHaveCount(0);

  await playground.button("Reset").click();
  await expect(playground.verdict).toContainText("hidden");
  await playground.button("Not equivalent").click();
  await expect(playground.button("Step 1, solved")).toBeVisible();
});

test("an input must be the student's own to count", async ({ page, playground }) => {
  const step = { task: "distinguish", solution: "Any odd negative number." };
  await playground.open(lessonFragment([DIVIDE, SHIFT, step], [SHIFT, DIVIDE, step]));
  await expect(page.getByLabel("Argument x")).toHaveValue("");
  await expect(playground.button("Show the solution")).toHaveCount(0);
  await playground.run({ x: "7" });
  await expect(page.locator("#witness")).toContainText("shows no difference");
  await expect(playground.verdict).toContainText("hidden");
  await playground.run({ x: "-7" });
  await expect(playground.task).toContainText(/Solved.*Any odd/);
  await expect(playground.verdict).toContainText("x = -7: left returns -3; right returns -4");

  await playground.button("Next").click();
  await playground.run({ x: "2" });
  await playground.button("Show the solution").click();
  await playground.button("Use the verdict's input").click();
  await playground.run({});
  await expect(page.locator(".stepper")).toHaveCount(2);
  await expect(playground.task).toContainText("does not count as solved");
  await page.goBack();
  await expect(page.getByLabel("Argument x")).toHaveValue("-7");
  await expect(page.locator("#lesson nav")).toContainText("Step 1 of 2 · 1 of 2 solved");
});

test("a repair is kept, and showing the solution neither solves it nor loses the work", async ({
  page,
  playground,
}) => {
  const [mine, solution] = [half("x / 3"), half("(x - x % 2) >> 1")];
  const lesson = lessonFragment([DIVIDE, SHIFT, { task: "repair", hint: "Round first.", solution }]);
  await playground.open(lesson);
  await playground.expectVerdict("inequivalent");
  await expect(page.getByText("Round first.")).toBeHidden();
  await page.getByText("Hint").click();
  await expect(page.getByText("Round first.")).toBeVisible();
  await playground.type("left", SHIFT);
  await playground.type("right", mine);
  await playground.open("#example=swap");
  await playground.open(lesson);
  await playground.expectSides(DIVIDE, mine);

  await playground.button("Show the solution").click();
  await playground.expectSides(DIVIDE, solution);
  await playground.expectVerdict("equivalent");
  await page.reload();
  await playground.expectVerdict("equivalent");
  await expect(playground.button("Step 1, shown")).toBeVisible();
  expect(await page.evaluate(() => Object.values(localStorage).join())).toContain(mine);

  await playground.button("Reset").click();
  await playground.expectSides(DIVIDE, SHIFT);
  await playground.type("right", solution);
  await expect(playground.task).toContainText("Solved");
});

test("two tabs on one lesson keep each other's progress", async ({ context, page, playground }) => {
  const [same, other] = ["fn f(x: u8) -> u8 { x }", "fn f(x: u8) -> u8 { x / 2 }"];
  const lesson = lessonFragment([same, other, { task: "distinguish" }], [same, other, { task: "predict" }]);
  const [first, second] = [playground, new Playground(await context.newPage(), playground.url)];
  // This tab never hears of the other's writes, as one that the browser has frozen does not.
  await second.page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await first.open(lesson);
  await second.open(lesson);
  await expect(second.task).toBeVisible();
  await first.run({ x: "9" });
  await expect(first.task).toContainText("Solved");
  await second.run({ x: "0" });
  await expect(second.task).toContainText("Solved");
  await second.button("Next").click();
  await second.button("Not equivalent").click();
  await expect(page.locator("#lesson nav")).toContainText("2 of 2 solved");
  await page.reload();
  await expect(page.locator("#lesson nav")).toContainText("2 of 2 solved");
});

test("deleting the faulty function is no repair", async ({ playground }) => {
  const other = "fn other() {}";
  await playground.open(lessonFragment([`${other} ${DIVIDE}`, `${other} ${SHIFT}`, { task: "repair" }]));
  await playground.type("right", other);
  await expect(playground.task).toContainText("no longer has half");
  await expect(playground.button("Step 1, unsolved")).toBeVisible();
});

test("the translation is hidden until the student has written theirs", async ({ page, playground }) => {
  await playground.open("#tour=write-bils");
  await playground.expectVerdict("inequivalent");
  await expect(page.locator("#bils")).toHaveCount(0);
  await expect(page.getByLabel("Right language")).toBeDisabled();
  await playground.type("right", "fun n -> if n > 10 then n - 10 else 10 - n");
  await expect(playground.task).toContainText("Solved");
  await expect(playground.editor("bils")).toContainText("distance");
});

test("the tour's last exercise takes no wider type, named or inferred", async ({ playground }) => {
  const average = (body: string) => `fn average(a: u8, b: u8) -> u8 { ${body} }`;
  await playground.open("#tour=repair-overflow");
  await expect(playground.button("Next")).toBeDisabled();
  for (const [body, type] of [
    ["((a as u16 + b as u16) / 2) as u8", "u16"],
    ["let mut s = 0; for _ in 0..a { s += 1 } for _ in 0..b { s += 1 } (s / 2) as u8", "i32"],
  ] as const) {
    await playground.type("right", average(body));
    await expect(playground.task).toContainText(`uses ${type}, which this step forbids`);
    await expect(playground.button("Step 14, unsolved")).toBeVisible();
  }
  await playground.type("right", average("(a & b) + ((a ^ b) >> 1) /* not u16 */"));
  await expect(playground.task).toContainText("Solved");
});

test("links to the tour open for ever, with their drafts", async ({ page, playground }) => {
  const names = "definitions functions order loops integers compound references";
  const functions = "triple perimeter is_even sum_to balance set next is_digit largest average".split(" ");
  for (const [index, name] of `${names} repair-range repair-loop repair-overflow`.split(" ").entries()) {
    await playground.open(`#tour=${name}`);
    await expect(playground.editor("left")).toContainText(`fn ${functions[index]}(`);
  }
  const draft = '{"left":{"text":"fn a() {}"},"right":{"text":"fn b() {}"},"ints":"wrapping"}';
  await page.evaluate((json) => localStorage.setItem("rust2bils.draft.5", json), draft);
  await playground.open("#tour=repair-range&draft=5");
  await playground.expectSides("fn a() {}", "fn b() {}");
  await playground.expectVerdict("equivalent");
  await expect(playground.task).toContainText("does not count");
  await playground.button("Reset").click();
  await expect(playground.editor("left")).toContainText("is_digit");
});

test("the tour's file makes a link like any lesson", async ({ page, playground }) => {
  const command = ["link", "static/examples/tour.toml", "--base", playground.url];
  await page.goto(`${execFileSync(CLI, command, { cwd: ROOT, encoding: "utf8" }).trim()}&step=closures`);
  await expect(page).toHaveTitle("Closures · Tour · rust2bils");
  await playground.run({ a: "100", b: "0" });
  await expect(playground.task).toContainText("Solved");
});

test("a lesson's text stays text, and links only to the web", async ({ page, playground }) => {
  const hostile = "<img src=x> <script>1</script> [a](javascript:alert(1)) [b](data:text/html,x)";
  const text = `${hostile} [the book](https://example.org/a)`;
  const step = { hint: text, solution: text, locked: ["left"] };
  await playground.open(lessonFragment([DIVIDE, DIVIDE, step, { title: hostile, note: text }]));
  await playground.type("left", SHIFT);
  await playground.type("right", SHIFT);
  await playground.expectSides(DIVIDE, SHIFT);
  const links = page.locator("#lesson a");
  for (const act of [page.getByText("Hint"), playground.button("Show the solution")]) {
    await act.click();
    await expect(playground.task).toContainText(`${hostile} the book`);
    await expect(links).toHaveText(["the book", "the book"]);
    await expect(links.last()).toHaveAttribute("href", "https://example.org/a");
    await expect(page.locator("#lesson :is(img, script)")).toHaveCount(0);
  }
  await expect(page.locator("#lesson h2")).toHaveText(hostile);
});

test("an embedded lesson needs no storage, and leaves the host's history alone", async ({
  page,
  playground,
  site,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get: () => undefined });
  });
  const lesson = lessonFragment([DIVIDE, SHIFT, { task: "predict" }], [DIVIDE, DIVIDE]);
  const read = site.read;
  const notes = `<iframe src="./?embed${lesson}" width="1100" height="700"></iframe>`;
  site.read = async (path) => (path === "notes.html" ? notes : read(path));
  await playground.open("notes.html");
  const button = (name: string) => page.frameLocator("iframe").getByRole("button", { name, exact: true });
  const before = await page.evaluate(() => history.length);
  await button("Not equivalent").click();
  await expect(button("Step 1, solved")).toBeVisible();
  await button("Next").click();
  await expect(button("Step 2, read")).toBeVisible();
  await expect(button("Step 1, solved")).toBeVisible();
  expect(await page.evaluate(() => history.length)).toBe(before);
});

test("a lesson of ten steps is built in the page, and taken in another browser", async ({
  browser,
  page,
  playground,
}) => {
  const field = (name: string) => page.getByLabel(name, { exact: true });
  const tasks = ["predict", "distinguish", "repair", "translate", ""];
  const divide = (number: number) => `fn f(x: u8) -> u8 { x / ${number} }`;
  await playground.open(fragment(divide(1), divide(1)));
  await playground.button("New lesson").click();
  await field("Lesson title").fill("Division");
  for (let number = 1; number <= 10; number++) {
    const task = tasks[(number - 1) % 5] ?? "";
    if (number > 1) await playground.button("Add a step").click();
    await field("Step title").fill(`By ${number}`);
    await field("Text").fill(`Divide by \`${number}\`.`);
    await field("Right language").selectOption("rust");
    await playground.type("left", divide(number));
    await playground.type("right", divide(number));
    await field("Task").selectOption(task);
    if (task === "repair") {
      await expect(page.locator(".warning")).toContainText("already equivalent");
      await playground.button("Take from the right side").click();
      await field("Forbidden names").fill("if, match");
    }
    if (task === "") await field("Lock left").check();
    else if (task !== "translate") await playground.type("right", divide(99));
  }
  await field("Add an example").selectOption("halve");
  await expect(field("Add an example")).toHaveValue("");
  await playground.button("Move earlier").click();
  await playground.button("Delete step").click();
  await playground.button("Undo delete").click();
  await expect(field("Step title")).toHaveValue("Divide or shift");
  await playground.button("Delete step").click();
  await page.reload();
  await expect(field("Step title")).toHaveValue("By 10");
  await playground.button("Step 3").click();
  await expect(field("Forbidden names")).toHaveValue("if, match");
  await expect(field("Solution")).toHaveValue(divide(3));
  await expect(page.getByText("Forbidden names", { exact: true })).toHaveCSS("opacity", "1");
  const preview = page.waitForEvent("popup");
  await playground.button("Preview").click();
  await expect((await preview).locator("#lesson h2")).toHaveText("By 3");
  await (await preview).close();
  await playground.button("Share").click();

  const student = new Playground(await browser.newPage(), await field("Permalink").inputValue());
  await student.open();
  for (let number = 1; number <= 10; number++) {
    const task = tasks[(number - 1) % 5];
    await expect(student.page.locator("#lesson .words")).toHaveText(`By ${number}Divide by ${number}.`);
    if (task === "predict") await student.button("Not equivalent").click();
    if (task === "distinguish") await student.run({ x: "50" });
    if (task === "repair") await student.type("right", divide(number));
    if (task === "translate") await student.type("right", `fun x -> x / ${number}`);
    if (task) await expect(student.task).toContainText("Solved");
    else await expect(student.page.getByText("Locked")).toHaveCount(1);
    if (number < 10) await student.button("Next").click();
  }
  await student.page.reload();
  await expect(student.page.locator("#lesson nav")).toContainText("DivisionStep 10 of 10 · 8 of 8 solved");
  await student.button("Share").click();
  await student.button("Edit a copy").click();
  await student.button("Examples").click();
  await expect(student.page.locator("#drafts [aria-current]")).toContainText(
    /Division.*A lesson of 10 steps/,
  );
  await student.page.close();
});
