// The program's files are in memory. /config is also kept in the browser's storage, and /files has the user's own.

const storagePrefix = "warpglass:";
// A page has 2 GB of memory, and a model needs several times its file's size.
const mostOpenedMegabytes = 500;

/** @type {Set<string>} */
const writtenFiles = new Set();
/** Files whose newest text the storage refused. @type {Set<string>} */
const unstoredFiles = new Set();

/** @param {string} path @param {Uint8Array | string} data */
function putFile(path, data) {
  program.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  program.FS.writeFile(path, data, { canOwn: true });
}

/** @param {Uint8Array} shipped */
function setUpFiles(shipped) {
  let at = 0;
  for (const [path, size] of Object.entries(contents.files.sizes)) {
    putFile(path, shipped.subarray(at, at + size));
    at += size;
  }
  program.FS.mkdirTree("/files");
  program.FS.chdir("/files");
  readStoredFiles();
}

function readStoredFiles() {
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      const path = key.slice(storagePrefix.length);
      if (key.startsWith(`${storagePrefix}/config/`) && !unstoredFiles.has(path)) putFile(path, text);
    }
  } catch {
    // The browser refuses storage, so this visit starts afresh.
  }
}

/** @param {string} path */
function noteWrittenFile(path) {
  if (!path.startsWith("/config/")) {
    writtenFiles.add(path);
    return;
  }
  try {
    localStorage.setItem(storagePrefix + path, new TextDecoder().decode(program.FS.readFile(path)));
    unstoredFiles.delete(path);
  } catch {
    unstoredFiles.add(path);
  }
}

function downloadWrittenFiles() {
  for (const path of writtenFiles) {
    writtenFiles.delete(path);
    if (!program.FS.analyzePath(path).exists) continue;
    const link = document.createElement("a");
    link.download = path.slice(path.lastIndexOf("/") + 1);
    link.href = URL.createObjectURL(new Blob([program.FS.readFile(path)], { type: "application/octet-stream" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    // A tour may be edited further. For other files, the browser chooses a free name.
    if (!path.endsWith(".tour")) program.FS.unlink(path);
  }
}

/** @typedef {{ path: string, file: File }} Opened */

/** @param {FileSystemEntry} entry @returns {Promise<Opened[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await filesUnder(child)));
  }
}

/** @param {Promise<Opened[]> | Opened[]} listing */
async function openFiles(listing) {
  try {
    const opened = await listing;
    if (opened.reduce((bytes, { file }) => bytes + file.size, 0) > mostOpenedMegabytes * 1e6)
      throw new Error(`The browser opens at most ${mostOpenedMegabytes} MB at once. The desktop app opens more.`);
    for (const { path, file } of opened) putFile(`/files/${path}`, new Uint8Array(await file.arrayBuffer()));
    program.openFiles(opened.map(({ path }) => path));
  } catch (error) {
    program.showMessage(`Nothing was opened. ${error instanceof Error ? error.message : ""}`, true);
  }
}

/** @param {FileList | null | undefined} files */
function listed(files) {
  return Array.from(files ?? [], (file) => ({ path: file.name, file }));
}

function chooseFiles() {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => openFiles(listed(input.files));
  input.click();
}

function listenForDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const entries = Array.from(event.dataTransfer?.items ?? []).flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    openFiles(
      hasFolder
        ? Promise.all(entries.map(filesUnder)).then((lists) => lists.flat())
        : listed(event.dataTransfer?.files),
    );
  });
}
