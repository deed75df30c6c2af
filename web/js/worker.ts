// Runs the core. A request that turns out to need Z3 is started again once Z3 is there.
import start, { answer } from "wasm:worker";
import { watchForEnd } from "./ending.ts";
import { loadZ3, type Solve } from "./z3.ts";

let freshZ3: (() => Solve) | undefined;

const reply = (json: string) => postMessage(json);

async function serve({ module, request }: { module: WebAssembly.Module; request: string }) {
  await start({ module_or_path: module });
  const isWanted = watchForEnd();
  if (answer(request, reply, isWanted, freshZ3?.())) return;
  try {
    freshZ3 = await loadZ3();
    reply(JSON.stringify({ LoadingSolver: { percent: 100 } }));
  } catch (error) {
    const cause = `Z3 could not start: ${error instanceof Error ? error.message : error}`;
    reply(JSON.stringify({ SolverFailed: cause }));
    const unavailable = () => {
      throw cause;
    };
    answer(request, reply, isWanted, unavailable);
    return;
  }
  answer(request, reply, isWanted, freshZ3?.());
}

// A trap is reported as an error, on which the page replaces this worker.
self.onmessage = ({ data }) => serve(data).catch(reportError);
