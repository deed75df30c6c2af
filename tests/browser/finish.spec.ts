// Accessibility, layout, and use offline.
import { AxeBuilder } from "@axe-core/playwright";
import { expect, fragment, test } from "./playground.ts";
import type { Site } from "./servers.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, playground }) => {
    const expectNoViolation = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await playground.open("#tour=repair-loop");
    await playground.expectVerdict("inequivalent");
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
    await playground.button("Step 8, new").click();
    await playground.button("Equivalent").click();
    await playground.expectVerdict("inequivalent");
    await expectNoViolation();
    await playground.button("Step 10, new").click();
    await playground.button("Call Switch::new()").click();
    await playground.button("Call s.press()").click();
    await expect(page.locator("#calls tbody tr")).toHaveCount(2);
    await expectNoViolation();
    await playground.open("#example=chain");
    await page.locator("#account .loop").hover();
    await expectNoViolation();
    await playground.button("New lesson").click();
    await page.getByLabel("Task").selectOption("repair");
    await expectNoViolation();
  });
}

test("on a phone nothing is cut off, small or out of sight without a cue", async ({ page, playground }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await playground.open("#example=swap");
  await expect(page.locator("#next")).toBeVisible();
  expect(await page.locator(".results").evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
  await playground.open("#example=search-constant");
  await expect(page.locator("#compared")).toContainText("contains");
  await playground.expectVerdict("inequivalent");
  await playground.button("Run and step through").click();
  await expect(page.locator("#left-outcome .line")).toContainText("let");
  await page.locator("#left").getByText("while").click();
  await expect(page.locator("#cue")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#cue code")).toContainText("let rec");
  await playground.button("Show the bils").click();
  await expect(page.locator("#bils .linked").first()).toBeInViewport();
  await playground.button("Why: Loops").click();
  await expect(page.locator("#why h2")).toBeInViewport();

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  const faulty = await page.locator("button:not(.fold), .button, select").evaluateAll((controls) => {
    const isCutOff = (control: HTMLElement) => {
      const { width } = control.getBoundingClientRect();
      Object.assign(control.style, { flex: "none", maxWidth: "none" });
      return control.getBoundingClientRect().width > width + 1;
    };
    const all = controls as HTMLElement[];
    return all.filter((it) => it.offsetHeight < 44 || isCutOff(it)).map((it) => it.textContent);
  });
  expect(faulty).toEqual([]);
});

test("on a desktop a line of 70 characters does not wrap", async ({ page, playground }) => {
  await playground.open(fragment(`// ${"x ".repeat(33)}x\n//`, ""));
  const height = async (line: number) =>
    (await page.locator("#left .cm-line").nth(line).boundingBox())?.height;
  expect(await height(0)).toBe(await height(1));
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

const outages: Record<string, (site: Site) => unknown> = {
  "is gone": (site) => site.close(),
  "answers 503": (site) => Object.assign(site, { status: 503 }),
  hangs: (site) => Object.assign(site, { read: () => new Promise(() => {}) }),
};

for (const [outage, begin] of Object.entries(outages)) {
  test(`the offline copy is used when the host ${outage}`, async ({ page, playground, site }) => {
    await playground.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    begin(site);
    await playground.open("?embed#example=midpoint");
    await playground.expectVerdict("equivalent");
  });
}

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
  await expect(playground.editor("view")).toContainText("let swap");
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
