// The browser and the program under test, for the tests of handouts and of the page in ../web.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} PageOptions */

export const [warpglass, executablePath] = process.argv.slice(2);
export const scratch = mkdtempSync(join(tmpdir(), "warpglass 讲义 "));
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const phone = { width: 390, height: 844 };
export const laptop = { width: 1366, height: 768 };

/** @param {string[]} words */
export function run(words) {
  return execFileSync(warpglass, words, { encoding: "utf8", stdio: "pipe" });
}

/** Opens a tab that lists its errors, and its requests outside `own`. @param {string} own @param {PageOptions} options */
export async function watchedPage(own, options) {
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("requestfailed", (request) => complaints.push(`failed: ${request.url()}`));
  page.on("request", (request) => request.url().startsWith(own) || complaints.push(`asked for ${request.url()}`));
  return { page, complaints };
}
