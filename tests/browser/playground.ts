// The page as the tests drive it. Every test also fails on a script error or a breach of the page's policy.
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { type Site, serveSite } from "./servers.ts";

export { expect };

type Side = "left" | "right";
type Stored = { text: string; bils?: boolean };

/** A version 1 permalink's fragment, made without the project's own code. */
export function fragment(left: string | Stored, right: string | Stored, more = {}) {
  const side = (source: string | Stored) => (typeof source === "string" ? { text: source } : source);
  const json = JSON.stringify({ left: side(left), right: side(right), ints: "checked", ...more });
  return `#v1=${deflateSync(json).toString("base64url")}`;
}

/** A lesson's fragment, likewise. Each step is its two sides, and whatever else is stored of it. */
export function lessonFragment(...steps: [left: string, right: string, more?: object, words?: object][]) {
  const stored = steps.map(([left, right, more, words]) => ({
    pair: { left: { text: left }, right: { text: right }, ints: "checked", ...words },
    with: {},
    ...more,
  }));
  const json = JSON.stringify({ version: 3, title: "Lesson", steps: stored });
  return `#v3=${deflateSync(json).toString("base64url")}`;
}

export const bils = (text: string) => ({ text, bils: true });

/** A pair that no check decides: whether every number's Collatz sequence ends. */
export const ENDLESS = fragment(
  bils("fun n -> let rec f n = if n <= 1 then 0 else f (if n mod 2 = 0 then n / 2 else 3 * n + 1) in f n"),
  bils("fun n -> 0"),
);

/** It multiplies integers that have no range, so only Z3 can prove it. */
export const NEEDS_Z3 = fragment(
  bils("fun p -> let (a, b) = p in if a > 1 && b > 1 then a * b > a else true"),
  bils("fun p -> true"),
);

export class Playground {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  open = (suffix = "") => this.page.goto(this.url + suffix);
  editor = (id: Side | "bils" | "view") => this.page.locator(`#${id} .cm-content`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  get verdict() {
    return this.page.locator("#verdict");
  }

  get task() {
    return this.page.locator("#task");
  }

  async run(argumentsByName: Record<string, string>) {
    for (const [name, text] of Object.entries(argumentsByName)) {
      await this.page.getByLabel(`Argument ${name}`).fill(text);
    }
    await this.button("Run and step through").click();
  }

  async type(side: Side, text: string) {
    await this.editor(side).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Begins a new draft with this left side, and gives its address. */
  async startDraft(text: string) {
    await this.open(fragment("fn start() {}", "fn start() {}"));
    await expect(this.editor("left")).toHaveText("fn start() {}");
    await this.type("left", text);
    await expect(this.page).toHaveURL(/#draft=/);
    return this.page.url();
  }

  /** The left side of each version 1 draft in the browser's storage, sorted. */
  storedTexts = () =>
    this.page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("rust2bils.draft."))
        .map(([, json]) => JSON.parse(json).left.text)
        .sort(),
    );

  async openFile(side: Side, name: string, text: string) {
    const file = { name, mimeType: "", buffer: Buffer.from(text) };
    await this.page.getByLabel(`Open a file on the ${side}`).setInputFiles(file);
  }

  async expectSides(left: string, right: string) {
    await expect(this.editor("left")).toHaveText(left);
    await expect(this.editor("right")).toHaveText(right);
  }

  async expectVerdict(verdict: string) {
    await expect(this.verdict).toHaveAttribute("data-verdict", verdict);
  }
}

export const test = base.extend<{ site: Site; playground: Playground }>({
  site: async ({ browserName: _ }, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  playground: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content.Security.Policy|panicked/.test(message.text())) faults.push(message.text());
    });
    await use(new Playground(page, site.url));
    expect(faults).toEqual([]);
  },
});
