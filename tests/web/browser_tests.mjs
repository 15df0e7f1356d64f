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

/** @param {string} name @param {string | Buffer} text */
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

/** A GLB of one card, whose masked texture is transparent on the left and opaque on the right. */
function maskedCard() {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1]).buffer);
  const png = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAD0lEQVR4nGNg+M/AAMT/AQr+Av74NVE2AAAAAElFTkSuQmCC";
  const scene = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ alphaMode: "MASK", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: `data:image/png;base64,${png}` }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: "VEC3" },
      { bufferView: 0, byteOffset: 48, componentType: 5126, count: 4, type: "VEC2" },
    ],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ byteLength: corners.length }],
  });
  const json = Buffer.from(scene.padEnd(4 * Math.ceil(scene.length / 4)));
  /** @param {number[]} numbers */
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const chunks = Buffer.concat([words(json.length, 0x4e4f534a), json, words(corners.length, 0x4e4942), corners]);
  return Buffer.concat([words(0x46546c67, 2, 12 + chunks.length), chunks]);
}

test("files: a dropped GLB keeps its masked texture", async () => {
  const visitor = await visit("#lesson=earlyz");
  const card = written("card.glb", maskedCard());
  await drop(visitor, card, "card.glb");
  const result = await visitor.result();
  const words = ["measure", "earlyz", "--set", `scene=${card}`, "--json", "--graphics", "nvidia"];
  assert.deepEqual(result.figures, JSON.parse(await desktop(words)).figures);
  // The card is turned, so perspective makes its halves a little unequal.
  const share = Number(figure(result, "discarded")) / Number(figure(result, "all_fragments"));
  assert.ok(Math.abs(share - 0.5) < 0.1, `${share} of the card was discarded`);
  await visitor.leave();
});

test("browser: a shader has no control that the recording cannot follow", async () => {
  const visitor = await visit("#lesson=shader");
  await visitor.click("more");
  assert.match(await visitor.text(), /A ray marcher/);
  assert.doesNotMatch(await visitor.text(), /0\.0 s|Loop budget|Image size/);
  await visitor.leave();
});

test("browser: its own shortcuts are left to it", async () => {
  const visitor = await visit("#lesson=banks");
  await visitor.page.evaluate(() =>
    addEventListener("keydown", (event) => {
      document.body.dataset.taken = String(event.defaultPrevented);
      event.preventDefault();
    }),
  );
  /** @param {string} key */
  const takes = async (key) => {
    await visitor.press(key);
    return (await visitor.page.locator("body").getAttribute("data-taken")) === "true";
  };
  for (const key of ["F5", "F12", "Control+p", "Control+Equal", "Control+Shift+C", "Control+a", "Alt+ArrowLeft"])
    assert.equal(await takes(key), false, key);
  for (const key of ["Control+z", "Control+Period", "1", "F2"]) assert.equal(await takes(key), true, key);
  assert.equal(await takes("Control+a"), true, "in the glossary's search field");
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
