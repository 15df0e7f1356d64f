import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, extraPages, figure, newVisitor, onDisk, served, visit } from "./support.mjs";

// A column of a tile whose rows have 32 + p words takes gcd(32 + p, 32) passes.
const passesFor = { 0: 32, 1: 1, 2: 2 };

for (const [name, home] of Object.entries({ "a server": served, "a file": onDisk })) {
  test(`links: Back and Forward retrace the clicks, from ${name}`, async () => {
    const visitor = await visit("#lesson=banks&padding=1", home);
    const passes = async () => figure(await visitor.result(), "wavefronts");
    assert.equal(await passes(), passesFor[1]);
    await visitor.click("pin", "padding=2");
    assert.equal(await visitor.fragment(), "#lesson=banks&padding=2&pin.padding=1");
    await visitor.click("tour/ten_minutes", "next", "present");
    await visitor.navigate("reload");
    assert.equal(await visitor.fragment(), "#tour=ten_minutes/warp&present");
    assert.equal(await visitor.box("lesson/banks"), null);
    for (let entries = 0; entries < 3; ++entries) await visitor.navigate("goBack");
    assert.equal(await passes(), passesFor[2]);
    assert.match(await visitor.text(), /Before: Padding 1/);
    for (let entries = 0; entries < 2; ++entries) await visitor.navigate("goBack");
    assert.equal(await passes(), passesFor[1]);
    await visitor.navigate("goForward");
    assert.equal(await visitor.fragment(), "#lesson=banks&padding=1&pin=on");
    await visitor.leave();
  });
}

test("links: a drag makes one entry, and so does a turn of the wheel", async () => {
  const visitor = await visit("#lesson=ids");
  const { mouse } = visitor.page;
  const { x, y } = await visitor.middleOf("picture");
  await mouse.move(x, y);
  await mouse.down();
  for (const distance of [20, 40, 60]) {
    await mouse.move(x + distance, y);
    await visitor.settle();
  }
  await mouse.up();
  await visitor.settle();
  const dragged = await visitor.fragment();
  assert.match(dragged, /^#lesson=ids&yaw=/);
  for (let notches = 0; notches < 3; ++notches) {
    await mouse.wheel(0, -100);
    await visitor.page.waitForFunction(`JSON.parse(result.value).settings.zoom > ${1.3 ** (notches + 1)}`);
  }
  await visitor.navigate("goBack");
  assert.equal(await visitor.fragment(), dragged);
  await visitor.navigate("goBack");
  assert.equal(await visitor.fragment(), "#lesson=ids");
  await visitor.leave();
});

test("links: Copy link gives the desktop app the same view", async () => {
  const visitor = await visit("#lesson=banks", served, { permissions: ["clipboard-read", "clipboard-write"] });
  await visitor.click("padding=2", "toolbar/copy_link");
  const link = await visitor.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${served}/index.html#lesson=banks&padding=2`);
  assert.deepEqual(await visitor.result(), JSON.parse(await desktop(["measure", link, "--json"])));
  await visitor.leave();
});

test("links: a bad one gives a message, and its text stays text", async () => {
  const visitor = await visit("#lesson=banks&padding=lots");
  assert.match(await visitor.text(), /Cannot open this link\. Bad value 'lots' for padding/);
  assert.equal((await visitor.result()).lesson, "start");
  await visitor.go(`${served}/index.html#lesson=ids&scene=mine.obj`);
  assert.match(await visitor.text(), /a link cannot open files/);
  const markup = "<img src=x onerror=alert(1)>";
  await visitor.go(`${served}/index.html#lesson=${encodeURIComponent(markup)}`);
  await visitor.page.getByRole("status").getByText(`There is no lesson '${markup}'`).waitFor({ state: "attached" });
  await visitor.click("lesson/banks");
  assert.equal(await visitor.fragment(), "#lesson=banks");
  await visitor.leave();
});

test("links: the snippet embeds a picture and its control in course notes", async () => {
  const snippet = await desktop([
    "link",
    "banks",
    "--embed",
    "--controls",
    "padding",
    "--page",
    `${served}/index.html`,
  ]);
  extraPages.set("/notes.html", `<!doctype html><link rel="icon" href="data:,"><h1>Week 3</h1>${snippet}`);
  const visitor = await newVisitor(served, { viewport: { width: 800, height: 700 } });
  const { page } = visitor;
  await page.goto(`${served}/notes.html`);
  const entries = await page.evaluate("history.length");
  visitor.frame = (await (await page.waitForSelector("iframe")).contentFrame()) ?? assert.fail();
  visitor.corner = (await page.locator("iframe").boundingBox()) ?? assert.fail();
  await visitor.settle();
  assert.equal(figure(await visitor.result(), "wavefronts"), passesFor[0]);
  await visitor.click("padding=1");
  assert.equal(figure(await visitor.result(), "wavefronts"), passesFor[1]);
  for (const id of ["swizzle=xor", "contents", "menu", "lesson/ids"]) assert.equal(await visitor.box(id), null);
  assert.equal(await page.evaluate("history.length"), entries);
  const [whole] = await Promise.all([page.context().waitForEvent("page"), visitor.click("open_whole")]);
  await whole.waitForURL(`${served}/index.html#lesson=banks&padding=1`);
  await visitor.leave();
});
