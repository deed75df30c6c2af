// Times the page's workers.
import type { Page } from "@playwright/test";

/** Logs the page's time from sending each kind of task to having shown its answer. */
export async function watchWorkers(page: Page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, message: { request: string }) {
      const start = performance.now();
      const onReply = ({ data }: MessageEvent<string>) => {
        const kind = data.match(/^\{"(Compiled|Checked)"/)?.[1];
        if (!kind) return;
        this.removeEventListener("message", onReply);
        dispatchEvent(new CustomEvent(kind, { detail: performance.now() - start }));
      };
      this.addEventListener("message", onReply);
      post.call(this, message);
    };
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
