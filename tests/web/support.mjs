// The page's two homes, and a visitor who uses it with a real mouse, finger and keyboard.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { laptop, scratch, warpglass, watchedPage } from "../handout/browser.mjs";

/** @typedef {import("../handout/browser.mjs").Page} Page */
/** @typedef {{ name: string, value: number, source: string, device: string }} Figure */
/** @typedef {{ lesson: string, settings: Record<string, unknown>, figures: Figure[] }} Result */

const folder = join(dirname(warpglass), "web");

/** Pages that a test serves beside Warpglass's, by path. @type {Map<string, string>} */
export const extraPages = new Map();
/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

// As plain as a server can be: no headers but the type.
const server = createServer(async ({ url }, response) => {
  const path = new URL(url ?? "", "http://127.0.0.1").pathname;
  const body = extraPages.get(path) ?? (await readFile(join(folder, path)).catch(() => null));
  response.writeHead(body === null ? 404 : 200, { "Content-Type": types[extname(path)] ?? "text/plain" });
  response.end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)).unref());

export const served = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
export const onDisk = pathToFileURL(folder).href;

/** Runs the desktop app with every real GPU hidden, so that it has the page's devices. @param {string[]} words */
export async function desktop(words) {
  const env = { ...process.env, VK_DRIVER_FILES: "none", CUDA_VISIBLE_DEVICES: "", XDG_CONFIG_HOME: scratch };
  return (await promisify(execFile)(warpglass, words, { env, maxBuffer: 1 << 26 })).stdout;
}

/** @param {Result} result @param {string} name */
export function figure(result, name) {
  return result.figures.find((each) => each.name === name)?.value;
}

const patience = { polling: 20, timeout: 60_000 };

export class Visitor {
  /** @param {Page} page @param {string[]} complaints */
  constructor(page, complaints) {
    this.page = page;
    this.complaints = complaints;
    /** The frame that Warpglass is in. */
    this.frame = page.mainFrame();
    this.corner = { x: 0, y: 0 };
    this.hasTouch = false;
  }

  /** Waits until the results are complete and nothing more is drawn. */
  async settle() {
    const isReady = `document.getElementById("result")?.ariaBusy === "false" && !isFrameRequested`;
    const failure = `document.getElementById("failure")?.textContent`;
    await this.frame.waitForFunction(`${isReady} || ${failure}`, null, patience);
    assert.equal(await this.frame.evaluate(failure), "", this.complaints.join("\n"));
  }

  /** @param {string} id @returns {Promise<number[] | null>} */
  box(id) {
    return this.frame.evaluate(`program.widgetBox(${JSON.stringify(id)})?.map((n) => n / devicePixelRatio) ?? null`);
  }

  /** @param {string} id */
  async waitFor(id) {
    await this.frame.waitForFunction(`program.widgetBox(${JSON.stringify(id)})`, null, patience);
    await this.settle();
  }

  /** @param {string} id */
  async middleOf(id) {
    const box = await this.box(id);
    assert.ok(box && box[3] > 0, `'${id}' is on screen`);
    return { x: this.corner.x + box[0] + box[2] / 2, y: this.corner.y + box[1] + box[3] / 2 };
  }

  /** @param {string[]} ids */
  async click(...ids) {
    for (const id of ids) {
      const { x, y } = await this.middleOf(id);
      await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      await this.settle();
    }
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  /** @param {string} address */
  async go(address) {
    await this.page.goto(address);
    await this.settle();
  }

  /** @param {"goBack" | "goForward" | "reload"} button */
  async navigate(button) {
    await this.page[button]();
    await this.settle();
  }

  /** @returns {Promise<Result>} */
  async result() {
    return JSON.parse((await this.frame.locator("output#result").textContent()) ?? "");
  }

  /** What the canvas says. @returns {Promise<string>} */
  text() {
    return this.frame.evaluate("program.drawnText()");
  }

  /** @returns {Promise<string>} */
  async fragment() {
    await this.frame.waitForFunction("waitingFragment === ''", null, patience);
    return this.frame.evaluate("location.hash");
  }

  async leave() {
    // The software renderer that stands in for a GPU has remarks of its own.
    const isOurs = (/** @type {string} */ text) => !/GL Driver Message|software WebGL|asked for blob:/.test(text);
    assert.deepEqual(this.complaints.filter(isOurs), []);
    await this.page.close();
  }
}

/** A visitor with a new browser profile, who has opened nothing yet. @param {import("../handout/browser.mjs").PageOptions} options */
export async function newVisitor(home = served, options = {}) {
  const { page, complaints } = await watchedPage(home, { viewport: laptop, ...options });
  page.setDefaultTimeout(patience.timeout);
  return Object.assign(new Visitor(page, complaints), { hasTouch: options.hasTouch ?? false });
}

/** @param {string} fragment @param {import("../handout/browser.mjs").PageOptions} options */
export async function visit(fragment, home = served, options = {}) {
  const visitor = await newVisitor(home, options);
  await visitor.go(`${home}/index.html${fragment}`);
  return visitor;
}
