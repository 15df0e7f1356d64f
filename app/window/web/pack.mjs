// Makes the folder that is published: node pack.mjs OUT PROGRAM.js DATA...
// Each of DATA is NAME=PATH, and becomes share/warpglass/NAME. See page/downloads.js for the form of a download.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [out, loader, ...data] = process.argv.slice(2);
const page = fileURLToPath(new URL("page", import.meta.url));
const repository = join(page, "../../../..");

const downloadedLater = /^(fonts\/NotoSansCJK|assets\/recordings\/[^/]+\/results\/|prebuilt\/)/;
const unused = /^(assets\/(desktop|handout)|cuda\/runtime)\//;
// The loading bar moves once for each piece.
const pieceBytes = 256 * 1024;

/** A name holds the hash of the contents, so that no cache can mix two versions. @param {Buffer | string} bytes */
function nameFor(bytes) {
  return `parts/${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.js`;
}

/** @param {Buffer} bytes */
function writePart(bytes) {
  const zipped = gzipSync(bytes, { level: 9 });
  const scripts = [];
  for (let at = 0; at < zipped.length; at += pieceBytes) {
    const piece = zipped.subarray(at, at + pieceBytes);
    const name = nameFor(piece);
    writeFileSync(join(out, name), `receivePiece("${name}", "${piece.toString("base64")}");\n`);
    scripts.push(name);
  }
  return { scripts };
}

/** @param {string} name @param {string} path @returns {[string, string][]} */
function filesOf(name, path) {
  if (!statSync(path).isDirectory()) return [[name, path]];
  const children = readdirSync(path).filter((child) => !child.startsWith("."));
  return children.sort().flatMap((child) => filesOf(`${name}/${child}`, join(path, child)));
}

/** A later item takes the place of what earlier ones have under its name. */
function shippedFiles() {
  /** @type {[string, string][]} */
  let files = [];
  for (const item of data) {
    const name = item.slice(0, item.indexOf("="));
    files = [...files.filter(([each]) => !each.startsWith(`${name}/`)), ...filesOf(name, item.slice(name.length + 1))];
  }
  return files.filter(([name]) => !unused.test(name));
}

function writeContents() {
  /** @type {Record<string, number>} */
  const sizes = {};
  /** @type {Record<string, { scripts: string[] }>} */
  const later = {};
  const first = [];
  for (const [name, source] of shippedFiles()) {
    const [path, bytes] = [`/share/warpglass/${name}`, readFileSync(source)];
    if (downloadedLater.test(name)) {
      later[path] = writePart(bytes);
    } else {
      sizes[path] = bytes.length;
      first.push(bytes);
    }
  }
  const loaderName = nameFor(readFileSync(loader));
  copyFileSync(loader, join(out, loaderName));
  const wasm = writePart(readFileSync(loader.replace(/\.js$/, ".wasm")));
  return { loader: loaderName, wasm, files: { ...writePart(Buffer.concat(first)), sizes }, later };
}

/** @param {string} extension */
function joined(extension) {
  const names = readdirSync(page).filter((name) => name.endsWith(extension));
  names.sort((one, other) => Number(one === "start.js") - Number(other === "start.js") || (one < other ? -1 : 1));
  return names.map((name) => readFileSync(join(page, name), "utf8")).join("\n");
}

rmSync(out, { recursive: true, force: true });
mkdirSync(join(out, "parts"), { recursive: true });
const script = `"use strict";\nconst contents = ${JSON.stringify(writeContents())};\n${joined(".js")}`;
writeFileSync(join(out, nameFor(script)), script);
// Browsers ask for the icon again at every change of the address, so the page holds it.
const icon = readFileSync(join(repository, "assets/desktop/warpglass.svg"), "base64");
copyFileSync(join(repository, "third_party/NOTICES.md"), join(out, "NOTICES.md"));
const html = readFileSync(join(page, "index.html"), "utf8")
  .replace('<link rel="stylesheet" href="page.css">', () => `<style>\n${joined(".css")}</style>`)
  .replace('"warpglass.svg"', `"data:image/svg+xml;base64,${icon}"`)
  .replace('"page.js"', `"${nameFor(script)}"`);
writeFileSync(join(out, "index.html"), html);
