// The main flows in Firefox. Playwright drives only its own build of that, so these use Puppeteer.
import { launch, type Page } from "puppeteer-core";
import { test as base, expect, NEEDS_Z3 } from "./playground.ts";

const test = base.extend<{ tab: Page }>({
  tab: async ({ browserName: _ }, use) => {
    const firefox = await launch({ browser: "firefox", executablePath: process.env.FIREFOX });
    const tab = await firefox.newPage();
    tab.setDefaultTimeout(100_000);
    await tab.setViewport({ width: 1280, height: 800 });
    await use(tab);
    await firefox.close();
  },
});

const press = (tab: Page, name: string) =>
  tab.locator(`::-p-xpath(//button[normalize-space()="${name}" or @aria-label="${name}"])`).click();

async function textOf(tab: Page, selector: string) {
  return (await tab.waitForSelector(selector))?.evaluate((element) => element.textContent);
}

test("Firefox gives verdicts, tells why, takes calls, and runs Z3", async ({ site, tab }) => {
  await tab.goto(site.url);
  await tab.waitForSelector("[data-verdict=inequivalent]");

  await tab.goto(`${site.url}#example=chain`);
  expect(await textOf(tab, "#account .invariants")).toBe("the sum so far equals total");
  await tab.hover("#account .loop");
  await tab.waitForSelector("#right >>> .linked");
  await tab.click("#right >>> .matched");
  await tab.waitForSelector("#why dl");
  await tab.keyboard.type(" oops ");
  expect(await textOf(tab, "[data-verdict=error]")).toContain("Right 3:");

  await tab.goto(`${site.url}#tour=private-state`);
  await press(tab, "Call Switch::new()");
  await press(tab, "Call s.press()");
  await tab.waitForSelector("#calls tbody tr:nth-child(2)");
  expect(await textOf(tab, "#calls tbody")).toContain("s = Switch { presses: 1 }");

  await tab.goto(`${site.url}#example=swap`);
  await tab.waitForSelector("[data-verdict=inequivalent]");
  await tab.goto(site.url + NEEDS_Z3);
  await tab.waitForSelector("[data-verdict=equivalent]");
});

test("Firefox builds a lesson, and takes it", async ({ site, tab }) => {
  await tab.goto(`${site.url}#example=halve`);
  await press(tab, "New lesson");
  await tab.waitForSelector("[aria-label=Task]");
  await tab.select("[aria-label=Task]", "predict");
  await press(tab, "Add a step");
  await tab.select("[aria-label=Task]", "distinguish");
  await press(tab, "Share");
  const field = await tab.waitForSelector("dialog input[readonly]");
  await tab.goto((await field?.evaluate((input) => input.value)) ?? "");

  await press(tab, "Not equivalent");
  await tab.waitForSelector("#task .solved");
  await press(tab, "Next");
  await tab.waitForSelector("#task .solved", { hidden: true });
  await tab.locator("[aria-label='Argument pixel']").fill("-3");
  await press(tab, "Run and step through");
  await tab.waitForSelector("#task .solved");
  await tab.reload();
  expect(await textOf(tab, "#lesson nav")).toContain("2 of 2 solved");
});
