// For src/app/browser/sliced_jobs.cpp. A fiber is a call of C++ with a stack of its own, so that the browser can
// suspend it and serve the user in the meantime.

const stackBytes = 4 << 20;
const patienceMs = 4000;

/**
 * Unlike a timeout, a message is not held back by some milliseconds.
 * @returns {Promise<void>}
 */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** @param {import("./types.js").Runtime} runtime */
export function makeFibers(runtime) {
  return WebAssembly.promising ? suspendedFibers(runtime, WebAssembly.promising) : unbrokenFibers(runtime);
}

/**
 * @param {import("./types.js").Runtime} runtime
 * @param {NonNullable<typeof WebAssembly.promising>} promising
 */
function suspendedFibers(runtime, promising) {
  /** @type {number[]} */
  const spareStacks = [];
  let pageStack = 0;
  return {
    /** @type {(entry: number, argument: number) => Promise<void>} */
    start: async (entry, argument) => {
      await nextTask();
      pageStack = runtime.stackSave();
      const top = spareStacks.pop() ?? (runtime.allocate(stackBytes) + stackBytes) & ~15;
      runtime.stackRestore(top);
      await promising(runtime.functionAt(entry))(argument);
      runtime.stackRestore(pageStack);
      spareStacks.push(top);
    },
    pause: new WebAssembly.Suspending(async () => {
      const ownStack = runtime.stackSave();
      runtime.stackRestore(pageStack);
      await nextTask();
      runtime.stackRestore(ownStack);
      return true;
    }),
  };
}

/**
 * Where WebAssembly cannot be suspended, a dialog is the only way to hear from the user in the middle of a job.
 * @param {import("./types.js").Runtime} runtime
 */
function unbrokenFibers(runtime) {
  let askAtMs = patienceMs;
  return {
    /** @type {(entry: number, argument: number) => Promise<void>} */
    start: async (entry, argument) => {
      await nextTask();
      askAtMs = patienceMs;
      runtime.functionAt(entry)(argument);
    },
    /** @type {(workedMs: number) => boolean} */
    pause: (workedMs) => {
      if (workedMs < askAtMs) return true;
      const asked = performance.now();
      const mayGoOn = confirm("This is taking a while, and this browser cannot do anything else meanwhile. Go on?");
      askAtMs = 3 * workedMs + performance.now() - asked;
      return mayGoOn;
    },
  };
}
