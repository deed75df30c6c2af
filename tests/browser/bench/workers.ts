// Times the page's workers.
import { spawnSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { CLI, ROOT } from "../servers.ts";

/** Raises `Compiled` when a worker has compiled, and `Checked` with the time from a check's start to its verdict. */
export async function watchWorkers(page: Page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    let checkStart: number | undefined;
    Worker.prototype.postMessage = function (this: Worker, message: { request: string }) {
      if (message.request.includes('"task":{"Check"')) checkStart ??= performance.now();
      if (message.request.includes('"task":{"Compile"')) {
        this.addEventListener("message", () => dispatchEvent(new Event("Compiled")), { once: true });
      }
      post.call(this, message);
    };
    // The page draws a reply some time after it has come, so it is the verdict itself that is watched.
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#verdict[data-verdict]")) return;
      const detail = performance.now() - (checkStart ?? performance.now());
      checkStart = undefined;
      dispatchEvent(new CustomEvent("Checked", { detail }));
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-verdict"] });
  });
}

/** Opens a link's fragment in a watched page, and gives the milliseconds from the request to the verdict. */
export function timeCheck(page: Page, fragment: string) {
  const checked = (hash: string) =>
    new Promise<number>((done) => {
      addEventListener("Checked", (event) => done((event as CustomEvent).detail), { once: true });
      setTimeout(done, 20_000, 20_000);
      location.hash = hash;
    });
  return page.evaluate(checked, fragment);
}

/** The milliseconds that the release build takes to check these files. */
export function timeCommand(files: string[]) {
  const start = performance.now();
  spawnSync(CLI.replace("debug/rust2bils", "release/rust2bils"), ["check", ...files], { cwd: ROOT });
  return performance.now() - start;
}
