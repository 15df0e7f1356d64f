// Measures the page in Chromium: node page.mjs FOLDER WARPGLASS.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const { chromium } = createRequire(new URL("../handout/", import.meta.url))("playwright-core");
const [folder, warpglass] = process.argv.slice(2);

let served = [];
const server = createServer((request, response) => {
  try {
    const bytes = readFileSync(join(folder, new URL(request.url, "http://127.0.0.1").pathname));
    served.push(bytes);
    response.end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];
const range = (count) => [...Array(count).keys()];

async function open(fragment) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(120_000);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html${fragment}`);
  const shown = await page.waitForFunction(() => document.getElementById("result")?.textContent && performance.now());
  return { page, milliseconds: await shown.jsonValue() };
}

const settle = (page) => page.waitForFunction(() => !isFrameRequested && pausedFibers.length === 0, 0, { polling: 50 });

// Returns the time from the change of address to the frame that has its result.
function change(page, fragment) {
  return page.evaluate((wanted) => {
    const start = performance.now();
    location.hash = wanted;
    return new Promise((resolve) =>
      new MutationObserver(() => resolve(performance.now() - start)).observe(document.getElementById("result"), {
        childList: true,
        characterData: true,
        subtree: true,
      }),
    );
  }, fragment);
}

async function firstPicture() {
  const times = [];
  for (const _ of range(3)) {
    served = [];
    const { page, milliseconds } = await open("");
    times.push(milliseconds);
    await page.close();
  }
  const megabytes = (size) => (sum(served.map(size)) / 1e6).toFixed(2);
  console.log(`first picture: ${median(times).toFixed(0)} ms`);
  console.log(
    `download: ${megabytes((each) => each.length)} MB, ${megabytes((each) => gzipSync(each).length)} gzipped`,
  );
}

async function padding() {
  const { page } = await open("#lesson=banks");
  const times = [];
  for (const step of range(7)) {
    await settle(page);
    times.push(await change(page, `#lesson=banks&padding=${step + 1}`));
  }
  console.log(`padding: ${median(times).toFixed(0)} ms`);
  await page.close();
}

function nativeMilliseconds(lesson, yaws) {
  const words = [warpglass, "measure", lesson, "--graphics", "model", "--compute", "none", "--sweep", `yaw=${yaws}`];
  const script = 'TIMEFORMAT="%U %S"; { time taskset -c 0 "$@" >/dev/null; } 2>&1';
  const seconds = execFileSync("bash", ["--norc", "-c", script, "-", ...words], {
    encoding: "utf8",
    env: { LC_ALL: "C" },
  });
  return 1000 * sum(seconds.trim().split(" ").map(Number));
}

// Both are CPU times, and include the work that is deferred during a drag. The page's also includes its frames.
async function camera(lesson) {
  const yaws = range(12).map((step) => step + 1);
  const fragment = `#lesson=${lesson}&graphics=model&compute=none`;
  const { page } = await open(fragment);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const move = async (yaw) => {
    await change(page, `${fragment}&yaw=${yaw}`);
    await settle(page);
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const clock = [];
  for (const yaw of [-3, -2, -1, ...yaws]) clock.push(await move(yaw));
  const inPage = (clock.at(-1) - clock[2]) / yaws.length;
  await page.close();
  const native = (nativeMilliseconds(lesson, [-1, ...yaws]) - nativeMilliseconds(lesson, [-1])) / yaws.length;
  console.log(
    `${lesson}: ${inPage.toFixed(0)} ms per camera move, ${native.toFixed(0)} native: ${(inPage / native).toFixed(1)}×`,
  );
}

try {
  await firstPicture();
  await padding();
  for (const lesson of ["ids", "quads", "earlyz", "pipeline"]) await camera(lesson);
} finally {
  await browser.close();
  server.close();
}
