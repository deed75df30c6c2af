// What a first visit loads, and when.
import { expect, test } from "./playground.ts";
import { withhold } from "./servers.ts";

test("the editors work before their extras and the compiler have arrived", async ({ playground, site }) => {
  const release = withhold(site, /worker|extras/);
  await playground.open();
  await playground.editor("left").click();
  await playground.type("left", "fn f(x: u8) -> u8 { x }");
  await playground.type("right", "fn f(x: u8) -> u8 { x | x }");
  await playground.expectSides("fn f(x: u8) -> u8 { x }", "fn f(x: u8) -> u8 { x | x }");
  release();
  await playground.expectVerdict("equivalent");
  await expect(playground.editor("left").locator(".tok-keyword")).toHaveText("fn");
});

test("the opening verdict needs only the first part, and an edit waits for the rest", async ({
  playground,
  site,
}) => {
  const release = withhold(site, /worker_rest|offline/);
  await playground.open();
  await playground.expectVerdict("inequivalent");
  await playground.type("left", "fn f(v: &[u8]) -> usize { v.iter().count() }");
  await playground.type("right", "fn f(v: &[u8]) -> usize { v.len() }");
  await expect.poll(() => site.requests.join()).toContain("worker_rest");
  await expect(playground.verdict).toHaveText("Checking…");
  release();
  await playground.expectVerdict("equivalent");
});

test("if the rest fails to arrive, that is said, and the next edit tries again", async ({
  playground,
  site,
}) => {
  const read = site.read;
  site.read = (path) => (path.includes("worker_rest") ? Promise.reject() : read(path));
  await playground.open("#example=midpoint");
  await expect(playground.verdict).toContainText("status 404");
  site.read = read;
  await playground.editor("left").press("Space");
  await playground.expectVerdict("equivalent");
});
