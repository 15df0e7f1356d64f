// The page's half of platform/web/fibers.cpp.

/** @type {(() => void)[]} */
const pausedFibers = [];
// Unlike a timer, a message has no least delay. Frames and input still come first.
const fiberTurns = new MessageChannel();
fiberTurns.port1.onmessage = () => pausedFibers.shift()?.();

function canSuspend() {
  return "Suspending" in WebAssembly;
}

/** @returns {Promise<void>} */
function nextTurn() {
  return new Promise((resume) => {
    pausedFibers.push(resume);
    fiberTurns.port2.postMessage(null);
  });
}

function fiberImports() {
  return {
    pause: canSuspend() ? new WebAssembly.Suspending(nextTurn) : () => {},
    /** @param {number} entry a function pointer */
    startFiber: (entry) => void WebAssembly.promising(program.wasmTable.get(entry))().then(wake, stopAfter),
  };
}
