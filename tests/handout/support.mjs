// The lectures' handouts, which all the tests share.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run, scratch, watchedPage } from "./browser.mjs";

export { laptop, phone, run, scratch } from "./browser.mjs";

/** @param {string} tour @param {string} name @param {string[]} more */
export function exported(tour, name, ...more) {
  run(["export", tour, "-o", join(scratch, name), "--graphics", "model", "--compute", "recorded", ...more]);
  return join(scratch, name);
}

/** @param {string} folder @param {import("playwright-core").BrowserContextOptions} options */
export async function open(folder, options, address = "") {
  const own = pathToFileURL(folder).href;
  const { page, complaints } = await watchedPage(own, options);
  await page.goto(`${own}/index.html${address}`);
  return { page, complaints, step: page.locator("section:visible") };
}

export const lecture = exported("lecture", "lecture");
export const algorithms = exported("algorithms", "algorithms");
