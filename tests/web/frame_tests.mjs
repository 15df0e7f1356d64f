import assert from "node:assert/strict";
import { test } from "node:test";
import { laptop } from "../handout/browser.mjs";
import { figure, newVisitor, served, visit } from "./support.mjs";

const quickDraw = "#lesson=quads&graphics=model&compute=none";

test("long work: the page answers meanwhile, and Cancel goes back to the last result", async () => {
  const visitor = await visit(quickDraw);
  const before = await visitor.result();
  // This makes the draw outlast the test's clicks on any machine.
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await visitor.page.goto(`${served}/index.html${quickDraw}&scene=layers&size=4096x4096`);
  await visitor.page.waitForFunction(`program.widgetBox("progress/cancel")`, null, { polling: 100 });
  await visitor.click("progress/cancel");
  assert.deepEqual(await visitor.result(), before);
  assert.equal(await visitor.fragment(), quickDraw);
  await visitor.page.waitForFunction("pausedFibers.length === 0", null, { polling: 100 });
  await visitor.leave();
});

test("long work: without fibers the result is the same, and a notice is ready before the page blocks", async () => {
  const visitor = await newVisitor();
  await visitor.page.addInitScript("delete WebAssembly.Suspending");
  await visitor.go(`${served}/index.html#lesson=banks`);
  const notice = visitor.page.getByText("Working…");
  const opacity = () => notice.evaluate((element) => getComputedStyle(element).opacity);
  assert.equal(await opacity(), "0");
  // The first frame after a change must only draw, so that the browser has the fade before the work begins.
  const isFadingBeforeResult = await visitor.page.evaluate(`new Promise((resolve) => {
    program.useControl("set/padding", "2");
    requestAnimationFrame(() => resolve(working.getAnimations().length === 1 && result.ariaBusy === "true"));
  })`);
  assert.ok(isFadingBeforeResult);
  await visitor.settle();
  assert.equal(figure(await visitor.result(), "wavefronts"), 2);
  assert.equal(await opacity(), "0");
  await visitor.leave();
});

test("frames: after a zoom the canvas has the screen's pixels, and clicks still land", async () => {
  const visitor = await visit("#lesson=banks");
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  const usual = Number((await visitor.box("padding=1"))?.[3]);
  // A browser's zoom keeps the window's pixels, and gives the page fewer or more of its own.
  for (const [zoom, padding, passes] of [
    [2, 1, 1],
    [0.5, 2, 2],
  ]) {
    const size = { width: laptop.width / zoom, height: laptop.height / zoom };
    await devtools.send("Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor: zoom, mobile: false });
    await visitor.page.waitForFunction(`devicePixelRatio === ${zoom} && innerWidth === ${size.width}`);
    await visitor.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    await visitor.settle();
    assert.deepEqual(await visitor.page.evaluate("({ width: canvas.width, height: canvas.height })"), laptop);
    if (zoom > 1) assert.ok(zoom * Number((await visitor.box("padding=1"))?.[3]) > 1.5 * usual, "buttons grow");
    await visitor.click(`padding=${padding}`);
    assert.equal(figure(await visitor.result(), "wavefronts"), passes);
  }
  await visitor.leave();
});

test("frames: the picture comes back after the browser takes WebGL away", async () => {
  const visitor = await visit(quickDraw);
  const before = await visitor.page.screenshot();
  await visitor.page.evaluate(`new Promise((resolve) => {
    const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext()));
    canvas.addEventListener("webglcontextrestored", () => resolve());
    loser.loseContext();
  })`);
  await visitor.settle();
  assert.ok(before.equals(await visitor.page.screenshot()));
  visitor.complaints = visitor.complaints.filter((text) => !text.includes("CONTEXT_LOST_WEBGL"));
  await visitor.leave();
});
