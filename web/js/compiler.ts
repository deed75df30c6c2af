// The workers' wasm, which comes in the two parts that `split.js` makes. It is compiled once, so a worker that
// replaces a cancelled one starts at full speed.
import { isStub, putTogether, readBodies, takeApart } from "./wasm.js";

/** A module, and whether it has all its code. One that has not traps where it lacks some. */
export type Compiler = { module: WebAssembly.Module; isWhole: boolean };

/** How long the first part has the network to itself once it has arrived, in milliseconds. */
const HEAD_START = 1500;

/** Any other address, or a later visit, would soon need the rest. */
const opensOnFirstExample = !location.hash && !navigator.serviceWorker?.controller;

let firstPart: Promise<Uint8Array<ArrayBuffer>> | undefined;
let whole: Promise<Compiler> | undefined;
let opening: Promise<Compiler> | undefined;
let announce = () => {};

/** The most complete that is ready. */
export let ready: Compiler | undefined;

/** Settles once all the code has arrived. */
export const hasArrived = new Promise<void>((resolve) => {
  announce = resolve;
});

async function download(name: string) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`its download gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function downloadFirstPart() {
  firstPart ??= download("worker_first.wasm");
  return firstPart;
}

async function join() {
  const [first, rest] = await Promise.all([downloadFirstPart(), download("worker_rest.wasm")]);
  const [parts, missing] = [takeApart(first), readBodies(rest).values()];
  const bodies = parts.bodies.map((body) => (isStub(body) ? (missing.next().value ?? body) : body));
  ready = { module: await WebAssembly.compile(putTogether({ ...parts, bodies })), isWhole: true };
  firstPart = undefined;
  announce();
  return ready;
}

/** A download that failed is tried again by the next call. */
export function loadWhole() {
  whole ??= join().catch((error) => {
    [firstPart, whole] = [undefined, undefined];
    throw error;
  });
  return whole;
}

async function open() {
  const module = await WebAssembly.compile(await downloadFirstPart());
  // A worker that needs the rest asks again, and reports a failure.
  setTimeout(() => loadWhole().catch(() => {}), HEAD_START);
  ready ??= { module, isWhole: false };
  return ready;
}

export function load() {
  if (!opensOnFirstExample) return loadWhole();
  opening ??= open().catch(() => {
    firstPart = undefined;
    return loadWhole();
  });
  return opening.catch(loadWhole);
}
