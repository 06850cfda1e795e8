import { makeFibers } from "./fibers.js";
import start from "./freebody.js";
import { host } from "./host.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const progress = /** @type {HTMLProgressElement} */ (notice.querySelector("progress"));
const message = /** @type {HTMLElement} */ (notice.querySelector("p"));

/** @param {string} text */
function showFailure(text) {
  progress.hidden = true;
  message.textContent = text;
  notice.hidden = false;
}

/** @param {unknown} error */
function noteCrash(error) {
  if (!(error instanceof WebAssembly.RuntimeError || error instanceof WebAssembly.Exception)) return;
  showFailure("Freebody has stopped, perhaps for lack of memory. Reload the page to recover your work.");
}

// The file is unpacked here, so that it is small even from a host that compresses nothing.
async function fetchProgram() {
  const response = await fetch(new URL("freebody.wasm.gzip", import.meta.url));
  if (!response.ok || !response.body) throw new TypeError(`${response.url} gave ${String(response.status)}`);
  progress.max = Number(response.headers.get("Content-Length") ?? 1);
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

// Fingers are kept by touch-action. A trackpad's pinch is a wheel with Control, or in Safari a gesture.
function keepPinchesFromThePage() {
  /** @param {Event} event */
  const keep = (event) => {
    if (!(event instanceof WheelEvent) || event.ctrlKey) event.preventDefault();
  };
  for (const type of ["wheel", "gesturestart"]) addEventListener(type, keep, { passive: false });
}

async function run() {
  const program = await fetchProgram();
  await new Promise((resolve, reject) => {
    start({
      host,
      makeFibers,
      qtContainerElements: [screen],
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(program, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  // Qt has asked for its frame already, so that is drawn first.
  await new Promise(requestAnimationFrame);
  notice.hidden = true;
  performance.mark("first-frame");
}

keepPinchesFromThePage();
addEventListener("error", (event) => {
  noteCrash(event.error);
});
addEventListener("unhandledrejection", (event) => {
  noteCrash(event.reason);
});
run().then(
  () => ("serviceWorker" in navigator ? navigator.serviceWorker.register("service-worker.js") : null),
  (/** @type {unknown} */ error) => {
    const isTooOld = error instanceof WebAssembly.CompileError || !("DecompressionStream" in window);
    showFailure(
      isTooOld
        ? "This browser is too old for Freebody. It needs Chrome 103, Firefox 114 or Safari 16.4, or a later one."
        : `Freebody could not be loaded. Check the connection and reload the page. (${String(error)})`,
    );
  },
);
