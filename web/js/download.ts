// Z3's one download. The page makes it, since each edit may end the worker that asked for it.

/** How long it may go without a byte, in milliseconds. */
const STALL = 30_000;

const watchers = new Set<(percent: number) => void>();
let file: Promise<Blob> | undefined;
let percent = 0;

/** Joins the download, or starts it. One that failed is tried again by the next call. */
export async function downloadZ3(onProgress: (percent: number) => void) {
  file ??= download();
  watchers.add(onProgress);
  onProgress(percent);
  try {
    return await file;
  } catch (error) {
    [file, percent] = [undefined, 0];
    throw error;
  } finally {
    watchers.delete(onProgress);
  }
}

async function download() {
  const controller = new AbortController();
  const watch = () => setTimeout(() => controller.abort(new Error("its download stalled")), STALL);
  let [watchdog, received] = [watch(), 0];
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      clearTimeout(watchdog);
      watchdog = watch();
      received += chunk.length;
      const before = percent;
      percent = Math.min(Math.floor((99 * received) / Z3_BYTES), 99);
      if (percent !== before) for (const watcher of watchers) watcher(percent);
      next.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(new URL(`../${Z3_FILE}`, import.meta.url), { signal: controller.signal });
    if (!response.ok) throw new Error(`its download gave status ${response.status}`);
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    if (received !== Z3_BYTES) throw new Error("its download was cut off");
    return new Blob([bytes]);
  } finally {
    clearTimeout(watchdog);
  }
}
