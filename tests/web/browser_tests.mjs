import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { scratch, warpglass } from "../handout/browser.mjs";
import { desktop, figure, newVisitor, served, visit } from "./support.mjs";

/** Drags a file from the disk onto the page. @param {import("./support.mjs").Visitor} visitor @param {string} file @param {string} shown */
async function drop(visitor, file, shown) {
  const input = await visitor.page.context().newCDPSession(visitor.page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await input.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  await visitor.page.waitForFunction(`program.drawnText().includes(${JSON.stringify(shown)})`);
  await visitor.settle();
}

/** @param {string} name @param {string} text */
function written(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

test("files: a dropped model, tour and recording open, and a broken file gives a message", async () => {
  const visitor = await visit("#lesson=banks");
  const model = written("my square.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
  await drop(visitor, model, "my square.obj");
  const expected = JSON.parse(await desktop(["measure", model, "--json", "--graphics", "nvidia"]));
  assert.ok(figure(expected, "fragments"));
  assert.deepEqual((await visitor.result()).figures, expected.figures);
  assert.match(await visitor.fragment(), /^#lesson=ids&.*without=my%20square\.obj$/);

  await drop(visitor, written("bad.tour", "Warpglass tour 1\nstep: a\nlesson: nothing\n"), "no lesson 'nothing'");
  const tour = "Warpglass tour 1\nstep: a\ntitle: My own step\nlesson: banks\nset: padding=2\n";
  await drop(visitor, written("mine.tour", tour), "My own step");
  assert.equal(figure(await visitor.result(), "wavefronts"), 2);
  await visitor.navigate("goBack");
  assert.deepEqual((await visitor.result()).figures, expected.figures);

  const recording = join(dirname(warpglass), "../assets/recordings/hopper/banks.wgr");
  await drop(visitor, recording, "Your recording");
  assert.ok((await visitor.result()).figures.some(({ source }) => source === "recorded"));
  await visitor.leave();
});

test("files: saving downloads a figure, which the page and the desktop app open again", async () => {
  const visitor = await visit("#lesson=banks&padding=2");
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.click("save", "save/figure")]);
  assert.equal(download.suggestedFilename(), "warpglass-banks.png");
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  assert.equal(readFileSync(file).toString("latin1", 1, 4), "PNG");
  assert.equal(figure(JSON.parse(await desktop(["measure", file, "--json"])), "wavefronts"), 2);
  await visitor.click("lesson/grid");
  await drop(visitor, file, "Padding");
  assert.equal(figure(await visitor.result(), "wavefronts"), 2);
  await visitor.leave();
});

test("browser: the theme survives a reload", async () => {
  const visitor = await visit("#lesson=banks");
  assert.match(await visitor.text(), /^Light$/m);
  await visitor.click("theme");
  await visitor.navigate("reload");
  assert.match(await visitor.text(), /^Dark$/m);
  await visitor.leave();
});

test("browser: the page works where storage is refused", async () => {
  const visitor = await newVisitor();
  await visitor.page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
  });
  await visitor.go(`${served}/index.html#lesson=banks`);
  await visitor.click("theme", "padding=1");
  assert.equal(figure(await visitor.result(), "wavefronts"), 1);
  assert.match(await visitor.text(), /^Dark$/m);
  await visitor.leave();
});

test("browser: without WebGL 2 the page says so", async () => {
  const visitor = await newVisitor();
  await visitor.page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await visitor.page.goto(`${served}/index.html#lesson=banks`);
  await visitor.page.getByRole("alert").getByText("Warpglass needs WebGL 2").waitFor();
  await visitor.leave();
});
