// Lets a busy worker learn that the page has ended it. Chromium lets such a worker run on for two seconds, which takes a
// core from its successor. With no shared memory, the one sign is that its requests fail, even for a blob of its own.

/** Most requests are answered within this many milliseconds, and so never pay for a look. */
const GRACE = 20;

const blob = URL.createObjectURL(new Blob());

function canRead() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", blob, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** A host's policy may forbid reading any blob, and a failure then says nothing. */
const couldRead = canRead();

/** Gives a test of whether a request that begins now is still wanted. */
export function watchForEnd() {
  const start = performance.now();
  return () => !couldRead || performance.now() - start < GRACE || canRead();
}
