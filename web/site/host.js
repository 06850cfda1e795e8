// What the app asks of the page. Its other side is src/app/browser.
import { allowedStorage, keptFiles } from "./kept-files.js";
import { reply } from "./reply.js";

// Answers to lessons last as long as the tab, so that the next student at the machine does not inherit them.
const tabStorage = allowedStorage("sessionStorage");
const triesKey = "freebody:tries";

/**
 * @param {File} file
 * @param {number} maxBytes
 * @returns {Promise<import("./types.js").Upload>}
 */
async function upload(file, maxBytes) {
  const { name } = file;
  if (file.size > maxBytes) return { name, refusal: `The file is larger than ${String(maxBytes / 1e6)} MB.` };
  return file.arrayBuffer().then(
    (bytes) => ({ name, bytes }),
    () => ({ name, refusal: "The file cannot be read." }),
  );
}

/** @param {import("./types.js").App} app */
function openLink(app) {
  if (location.hash) app.openLink.call(location.hash);
}

/**
 * Qt would remove a dropped file before the app had read it, so it is not told of drops.
 * @param {import("./types.js").App} app
 */
function takeDrops(app) {
  /** @param {DragEvent} event */
  const take = (event) => {
    event.preventDefault();
    event.stopPropagation();
    const file = event.type === "drop" ? event.dataTransfer?.files[0] : undefined;
    if (file) void upload(file, app.maxFileBytes).then(app.openFile.call.bind(app.openFile));
  };
  addEventListener("dragover", take, { capture: true });
  addEventListener("drop", take, { capture: true });
}

export const host = {
  files: keptFiles,
  address: location.origin + location.pathname,

  /** @param {import("./types.js").App} app */
  attach(app) {
    window.freebody = app;
    const keepWork = () => {
      app.keepWork.call(null);
    };
    // A phone may end a hidden tab without any further event.
    document.addEventListener("visibilitychange", keepWork);
    addEventListener("pagehide", keepWork);
    addEventListener("hashchange", () => {
      openLink(app);
    });
    takeDrops(app);
    openLink(app);
  },

  recallTries: () => tabStorage?.getItem(triesKey) ?? "",

  /** @param {string} tries */
  keepTries(tries) {
    tabStorage?.setItem(triesKey, tries);
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    anchor.download = name;
    anchor.click();
    // Safari asks the user before it reads the bytes.
    setTimeout(() => {
      URL.revokeObjectURL(anchor.href);
    }, 600_000);
  },

  /**
   * @param {number} maxBytes
   * @param {import("./types.js").Callback<import("./types.js").Upload>} callback
   */
  pickFile(maxBytes, callback) {
    // Safari loses the choice of an input that is not in the page. One that was cancelled stays until the next.
    document.querySelector("input[type=file]")?.remove();
    const input = document.body.appendChild(document.createElement("input"));
    input.type = "file";
    input.hidden = true;
    input.onchange = async () => {
      const file = input.files?.[0];
      if (file) reply(callback, await upload(file, maxBytes));
    };
    input.click();
  },

  /** @param {import("./types.js").Callback<string | null>} callback */
  async readClipboard(callback) {
    reply(callback, await (isSecureContext ? navigator.clipboard.readText().catch(() => null) : Promise.resolve(null)));
  },
};
