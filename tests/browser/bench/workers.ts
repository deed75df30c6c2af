// Times the page's workers.
import type { Page } from "@playwright/test";

/** Logs the page's time from sending each kind of task to having shown its answer. A check may have several jobs. */
export async function watchWorkers(page: Page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    const log = (kind: string, start: number) =>
      dispatchEvent(new CustomEvent(kind, { detail: performance.now() - start }));
    let checkStart: number | undefined;
    Worker.prototype.postMessage = function (this: Worker, message: { request: string }) {
      const start = performance.now();
      if (message.request.includes('"job":"Prove"')) checkStart ??= start;
      const onReply = ({ data }: MessageEvent<unknown>) => {
        // A worker also asks for Z3.
        if (typeof data !== "string") return;
        if (data.startsWith('{"Compiled"')) {
          log("Compiled", start);
          checkStart = undefined;
        } else if (checkStart !== undefined && document.querySelector("#verdict[data-verdict]")) {
          log("Checked", checkStart);
          checkStart = undefined;
        }
        if (/^\{"(Compiled|News":\{"Ended)"/.test(data)) this.removeEventListener("message", onReply);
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
