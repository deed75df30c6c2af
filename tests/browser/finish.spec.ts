// Accessibility, layout, use offline, and Firefox.
import { AxeBuilder } from "@axe-core/playwright";
import { launch } from "puppeteer-core";
import { expect, test } from "./playground.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, playground }) => {
    const expectNoViolation = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await playground.open("#tour=repair-loop");
    await playground.button("Run and step through").click();
    await page.locator("#right").getByText("for", { exact: true }).hover();
    await expect(page.locator(".stepper")).toHaveCount(2);
    await expectNoViolation();
    await playground.type("right", "fn broken(");
    await playground.expectVerdict("error");
    await expectNoViolation();
    for (const dialog of ["Examples", "Share"]) {
      await playground.button(dialog).click();
      await expectNoViolation();
      await page.keyboard.press("Escape");
    }
  });
}

test("nothing overflows a phone's width", async ({ page, playground }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await playground.open("#example=search-constant");
  await playground.expectVerdict("inequivalent");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("panes resize by pointer and by keyboard", async ({ page, playground }) => {
  await playground.open();
  const width = async () => (await page.locator("#left").boundingBox())?.width ?? 0;
  const [before, splitter] = [await width(), page.getByLabel("Width of the left side")];
  await splitter.press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before);
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(200, 300);
  await expect.poll(width).toBeLessThan(210);
});

test("the keyboard passes through the editors and reaches every control", async ({ page, playground }) => {
  await playground.open();
  await playground.expectVerdict("inequivalent");
  const controls = await page.locator("a, button, select, input, [tabindex='0']").count();
  const reached = await page.evaluateHandle(() => new Set<Element | null>());
  for (let press = 0; press < controls; press++) {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
    await reached.evaluate((all) =>
      all.add(document.activeElement?.shadowRoot?.activeElement ?? document.activeElement),
    );
  }
  expect(await reached.evaluate((all) => all.size)).toBe(controls);
  await expect(page).toHaveURL(/#example=swap$/);
});

test("the page works offline after the first visit", async ({ page, playground, site }) => {
  await playground.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await playground.open("?embed#example=midpoint");
  await playground.expectVerdict("equivalent");
});

test("after an update each page keeps to its own build's worker", async ({
  context,
  page,
  playground,
  site,
}) => {
  await playground.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const read = site.read;
  const old = String(await read("index.html")).match(/build-\w+/)?.[0] ?? "";
  site.read = async (path) => {
    if (path.startsWith(old)) throw new Error("the old build is gone");
    const body = await read(path.replace("build-next", old));
    return path.includes("/") || path.endsWith(".wasm") ? body : String(body).replaceAll(old, "build-next");
  };
  const updated = await context.newPage();
  await updated.goto(playground.url);
  await expect(updated.locator("#verdict")).toHaveAttribute("data-verdict", "inequivalent");
  await playground.button("Diff").click();
  await expect(playground.editor("view")).toContainText("@@");
  const builds = [page, updated].map(
    (tab) => new Set(tab.workers().map((it) => it.url().match(/build-\w+/)?.[0])),
  );
  expect(builds).toEqual([new Set([old]), new Set(["build-next"])]);
});

test("the page's policy stops an inline script", async ({ page, site }) => {
  await page.goto(site.url);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(
    /Content.Security.Policy/,
  );
});

test("Firefox takes an edit and gives a verdict", async ({ site }) => {
  const firefox = await launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await firefox.newPage();
    await page.goto(`${site.url}#example=midpoint`);
    await page.waitForSelector("[data-verdict=equivalent]");
    await page.focus("#left >>> .cm-content");
    await page.keyboard.type("oops ");
    const verdict = await page.waitForSelector("[data-verdict=error]");
    expect(await verdict?.evaluate((element) => element.textContent)).toContain("Left 1:");
  } finally {
    await firefox.close();
  }
});
