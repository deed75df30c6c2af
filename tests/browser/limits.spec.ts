// Deep and large input gets a verdict or a refusal, and never exhausts a worker's stack.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bils, expect, fragment, test } from "./playground.ts";
import { ROOT } from "./servers.ts";

const SAME = "fn f(x: u8) -> u8 { x }";

const nested =
  (open: string, close: string, inner = "x") =>
  (depth: number) =>
    open.repeat(depth) + inner + close.repeat(depth);

const SHAPES = {
  parentheses: nested("(", ")"),
  blocks: nested("{ let x = x; ", " }"),
  calls: nested("u8::from(", ")"),
  matches: nested("match x { 0 => 0, _ => ", " }"),
  loops: nested("loop { break ", " }"),
  closures: nested("(|| ", ")()"),
  negations: nested("!!", ""),
  operators: nested("", " | x"),
  methods: nested("", ".min(x)"),
  branches: nested("if x == 0 { 0 } else ", "", "{ x }"),
  exits: nested("if x == 0 { return 0; } ", ""),
  types: (depth: number) => `let _: ${nested("Option<", ">", "u8")(depth)} = None; x`,
};

for (const [name, shape] of Object.entries(SHAPES)) {
  test(`${name} are checked up to the limit, and refused past it`, async ({ playground }) => {
    const isAccepted = async (depth: number) => {
      await playground.open(fragment(`fn f(x: u8) -> u8 { ${shape(depth)} }`, SAME, { title: `${depth}` }));
      await expect(playground.page.locator("#lesson h2")).toHaveText(`${depth}`);
      await expect(playground.verdict).toContainText(/Equivalent|limit|too deeply|more than/);
      return (await playground.verdict.getAttribute("data-verdict")) === "equivalent";
    };
    let [accepted, refused] = [16, 4096];
    expect([await isAccepted(accepted), await isAccepted(refused)]).toEqual([true, false]);
    while (refused > accepted * 1.1) {
      const depth = Math.round(Math.sqrt(accepted * refused));
      if (await isAccepted(depth)) accepted = depth;
      else refused = depth;
    }
  });
}

test("deep bils is refused too", async ({ playground }) => {
  await playground.open(fragment(bils(`fun x -> ${nested("(1 + ", ")")(20_000)}`), bils("fun x -> x")));
  await expect(playground.verdict).toContainText(/nest/);
});

test("a file of 4 MiB gets its verdict", async ({ page, playground }) => {
  const search = readFileSync(join(ROOT, "static/examples/binary-search/left.rs"), "utf8");
  const copies = Array.from({ length: (4 << 20) / search.length }, (_, n) => search.replace("(", `_${n}(`));
  await playground.open(fragment("", SAME));
  const buffer = Buffer.from([SAME, ...copies].join("\n"));
  await page.locator("input[type=file]").first().setInputFiles({ name: "large.rs", mimeType: "", buffer });
  await expect(playground.verdict).toHaveAttribute("data-verdict", "equivalent", { timeout: 100_000 });
});
