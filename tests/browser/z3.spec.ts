// Z3 in the page: fetched only when a query needs it.
import { bils, expect, fragment, NEEDS_Z3, test } from "./playground.ts";

test("Z3 is downloaded once, with progress, and decides a pair", async ({ page, playground, site }) => {
  const [read, { promise: shown, resolve }] = [site.read, withResolver()];
  site.read = async (path) => {
    if (path.startsWith("z3-")) await shown;
    return read(path);
  };
  await playground.open(NEEDS_Z3);
  await expect(page.getByRole("progressbar", { name: "Download" })).toBeVisible();
  for (const text of ["fun q -> true", "fun r -> true"]) {
    const ended = Promise.race(
      page.workers().map((worker) => new Promise((done) => worker.once("close", done))),
    );
    await playground.type("right", text);
    await ended;
    await expect(page.getByRole("progressbar", { name: "Download" })).toBeVisible();
  }
  resolve();
  await playground.expectVerdict("equivalent");
  await playground.type("right", "fun p -> false");
  await playground.expectVerdict("inequivalent");
  await playground.type("right", "fun p -> true");
  await playground.expectVerdict("equivalent");
  expect(site.requests.filter((path) => path.startsWith("z3-"))).toHaveLength(1);
});

test("a loop is proved by induction, and again after an edit", async ({ playground }) => {
  const up = "fun n -> let rec f p = let (i, s) = p in if i < n then f (i + 1, s + 2) else s in f (0, 0)";
  const down = "fun n -> let rec f p = let (i, s) = p in if i > 0 then f (i - 1, s + 2) else s in f (n, 0)";
  await playground.open(fragment(bils(up), bils(down)));
  await playground.expectVerdict("equivalent");
  await expect(playground.page.getByRole("list", { name: "Invariants" })).toBeVisible();
  await playground.type("right", down.replace("s + 2", "if i = 5 then s else s + 2"));
  await playground.expectVerdict("inequivalent");
  await playground.type("right", down.replace("s + 2", "1 + s + 1"));
  await playground.expectVerdict("equivalent");
});

test("a download that fails is reported at once, and tried again", async ({ page, playground, site }) => {
  const read = site.read;
  site.read = (path) => read(path.startsWith("z3-") ? "missing" : path);
  await playground.open();
  const verdictAtAlert = await page.evaluateHandle(() => {
    const seen: (string | undefined)[] = [];
    const look = () => {
      if (document.querySelector("[role=alert]"))
        seen.push(document.getElementById("verdict")?.dataset.verdict);
    };
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    return seen;
  });
  await playground.open(NEEDS_Z3);
  await expect(page.getByRole("alert")).toContainText("status 404");
  expect(await verdictAtAlert.evaluate((seen) => seen[0])).toBeUndefined();
  await playground.expectVerdict("inconclusive");
  await expect(playground.verdict).toContainText("status 404");

  site.read = read;
  await page.getByRole("button", { name: "Check for longer" }).click();
  await playground.expectVerdict("equivalent");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

function withResolver() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
