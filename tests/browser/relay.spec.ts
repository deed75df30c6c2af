// Hobbit's verdict through the relay. A comment cannot reach the pair file, so these tests add the stand-in's orders on the way.
import { availableParallelism } from "node:os";
import type { Page } from "@playwright/test";
import { expect, fragment, test } from "./playground.ts";
import { serveRelay } from "./servers.ts";

// Playwright cannot change requests that pass a service worker.
test.use({ serviceWorkers: "block" });

const PAIR = fragment(
  "fn f(a: i32, b: i32) -> i32 { if a < -5 && b == 42 { 1 } else { 0 } }",
  "fn f(a: i32, b: i32) -> i32 { 0 }",
);

async function ask(page: Page, behaviour: string) {
  await page.route("**/api/hobbit", (route) => {
    const { pair } = route.request().postDataJSON() ?? {};
    return route.continue(pair ? { postData: { pair: `# stand-in: ${behaviour}\n${pair}` } } : {});
  });
  await page.getByRole("button", { name: "Ask Hobbit" }).click();
}

test("a relay at the page's origin is found, and gets code only on request", async ({ page, playground }) => {
  const relay = await serveRelay();
  const posted: string[] = [];
  page.on("request", (request) => request.method() === "POST" && posted.push(request.postData() ?? ""));
  try {
    await page.goto(relay.url + PAIR);
    await playground.expectVerdict("inequivalent");
    expect(posted).toEqual([]);
    const hobbit = page.locator("#hobbit");
    await ask(page, "inequivalent_with_model");
    await expect(hobbit).toContainText("a = -6, b = 42: left returns 1; right returns 0");
    await hobbit.getByText("Hobbit's trace").click();
    await expect(hobbit.locator("pre")).toContainText("-op_call");
    await ask(page, "equivalent");
    await expect(hobbit).toContainText("disagree");
    await playground.editor("left").press("Space");
    await expect(hobbit).not.toHaveAttribute("data-hobbit");
  } finally {
    await relay.stop();
  }
});

test("a relay elsewhere may be slow, busy or down", async ({ page, playground }) => {
  const relay = await serveRelay("--allow-origin", new URL(playground.url).origin, "--timeout", "3");
  const hobbit = page.locator("#hobbit");
  try {
    await playground.open(PAIR);
    await expect(hobbit).toContainText("A relay would add");
    await playground.button("Relay…").click();
    await page.getByLabel("Relay address").fill(relay.url);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await page.reload();

    await ask(page, "hang");
    await expect(hobbit).toContainText("working");
    await playground.expectVerdict("inequivalent");
    await expect(hobbit).toHaveAttribute("data-hobbit", "inconclusive");

    const hang = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: '{"pair": "stand-in: hang"}',
    };
    const crowd = Array.from({ length: availableParallelism() * 5 + 1 }, () =>
      fetch(`${relay.url}api/hobbit`, hang).catch(() => {}),
    );
    await Promise.race(crowd);
    await ask(page, "equivalent");
    await expect(hobbit).toContainText("busy");
  } finally {
    await relay.stop();
  }
  await ask(page, "equivalent");
  await expect(hobbit).toContainText("could not be reached");
  await playground.expectVerdict("inequivalent");
});

test("a relay's reply stays text", async ({ page, playground }) => {
  const hostile = "<script>document.title = 1</script><img src=x> ```";
  let json = {};
  await page.route("**/api/hobbit", (route) =>
    route.fulfill(route.request().method() === "GET" ? { status: 204 } : { json }),
  );
  await playground.open(PAIR);
  for (json of [
    { verdict: "error", reason: hostile },
    { verdict: "inequivalent", trace: hostile },
  ]) {
    await playground.button("Ask Hobbit").click();
    await expect(page.locator("#hobbit")).toContainText(hostile);
    await expect(page.locator("main script, main img:not(.cm-widgetBuffer)")).toHaveCount(0);
  }
});

test("Ask Hobbit appears when the page's own relay comes back", async ({ page, playground }) => {
  let isUp = false;
  await page.route("**/api/hobbit", (route) => (isUp ? route.fulfill({ status: 204 }) : route.abort()));
  const refused = page.waitForEvent("requestfailed");
  await playground.open(PAIR);
  await refused;
  await expect(page.locator("#hobbit")).toContainText("A relay would add");
  isUp = true;
  await expect(playground.button("Ask Hobbit")).toBeVisible();
});
