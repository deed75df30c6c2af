// Z3 in the page: fetched only when a query needs it.
import { bils, expect, fragment, test } from "./playground.ts";

/** Its integers have no range, so only Z3 can prove it. */
const PAIR = fragment(
  bils("fun p -> let (a, b, c) = p in if 3 * a < b && 2 * b < c then 6 * a < c else true"),
  bils("fun p -> true"),
);

test("Z3 is downloaded with progress, and decides a pair", async ({ page, playground, site }) => {
  const [read, { promise: shown, resolve }] = [site.read, withResolver()];
  site.read = async (path) => {
    if (path.startsWith("z3-")) await shown;
    return read(path);
  };
  await playground.open(PAIR);
  await expect(page.getByRole("progressbar", { name: "Download" })).toBeVisible();
  resolve();
  await playground.expectVerdict("equivalent");
});

test("Z3 proves a loop by induction, and again after an edit", async ({ playground }) => {
  const up = "fun n -> let rec f p = let (i, s) = p in if i < n then f (i + 1, s + 2) else s in f (0, 0)";
  const down = "fun n -> let rec f p = let (i, s) = p in if i > 0 then f (i - 1, s + 2) else s in f (n, 0)";
  await playground.open(fragment(bils(up), bils(down)));
  await playground.expectVerdict("equivalent");
  await expect(playground.verdict.getByRole("list", { name: "Invariants" })).toBeVisible();
  await playground.type("right", down.replace("s + 2", "if i = 5 then s else s + 2"));
  await playground.expectVerdict("inequivalent");
  await playground.type("right", down.replace("s + 2", "1 + s + 1"));
  await playground.expectVerdict("equivalent");
});

test("without Z3 the verdict is inconclusive, and says why", async ({ playground, site }) => {
  const read = site.read;
  site.read = (path) => read(path.startsWith("z3-") ? "missing" : path);
  await playground.open(PAIR);
  await playground.expectVerdict("inconclusive");
  await expect(playground.verdict).toContainText("status 404");
});

function withResolver() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
