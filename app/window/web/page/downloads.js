// Downloads are scripts, because a page that was opened as a file may not fetch() its neighbours.

/** @type {Map<string, string>} */
const receivedPieces = new Map();
/** @type {Map<string, "running" | "failed">} */
const downloads = new Map();

/** @param {string} name @param {string} base64 */
function receivePiece(name, base64) {
  receivedPieces.set(name, base64);
}

/** @param {string} name @returns {Promise<void>} */
function runScript(name) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = name;
    script.onload = script.onerror = (event) => {
      script.remove();
      if (event instanceof Event && event.type === "load") resolve();
      else reject(new Error(`Cannot download ${name}. Check your connection, and reload the page.`));
    };
    document.head.append(script);
  });
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Part} part @param {() => void} [onPiece] */
async function downloadPart(part, onPiece) {
  const pieces = await Promise.all(
    part.scripts.map(async (name) => {
      await runScript(name);
      const base64 = receivedPieces.get(name);
      if (base64 === undefined) throw new Error(`The file ${name} is damaged. Reload the page.`);
      receivedPieces.delete(name);
      onPiece?.();
      return bytesOf(base64);
    }),
  );
  const unzipped = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

/** See download() in platform/downloads.h. @param {string} path */
function requestFile(path) {
  const state = downloads.get(path);
  if (state === "failed") downloads.delete(path);
  if (state) return state;
  const part = contents.later[path];
  if (!part || program.FS.analyzePath(path).exists) return "done";
  downloads.set(path, "running");
  downloadPart(part)
    .then((bytes) => {
      putFile(path, bytes);
      downloads.delete(path);
      if (path.endsWith(".ttf")) program.reloadFonts();
    })
    .catch(() => downloads.set(path, "failed"))
    .finally(wake);
  return "running";
}

/** @param {string} path */
function isDownloading(path) {
  return downloads.get(path) === "running";
}
