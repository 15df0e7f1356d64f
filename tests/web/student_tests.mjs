import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "../handout/browser.mjs";
import { figure, onDisk, served, visit } from "./support.mjs";

/** A column of a tile with this padding puts gcd(32 + padding, 32) lanes in one bank. @param {string} text */
function predictionFor(text) {
  let [one, other] = [32 + Number(/Padding: (\d+)/.exec(text)?.[1] ?? assert.fail(text)), 32];
  while (other > 0) [one, other] = [other, one % other];
  return String(one);
}

/** @param {import("./support.mjs").Visitor} visitor */
async function solveColumn(visitor) {
  for (let cases = 0, isLast = false; !isLast; ++cases) {
    assert.ok(cases < 5);
    await visitor.waitFor("exercise/guess");
    assert.equal(figure(await visitor.result(), "wavefronts"), undefined);
    await visitor.click("exercise/guess");
    await visitor.page.keyboard.type(predictionFor(await visitor.text()));
    await visitor.press("Enter");
    await visitor.waitFor("exercise/go_on");
    assert.match(await visitor.text(), /Right: the answer is/);
    isLast = /To the task/.test(await visitor.text());
    await visitor.click("exercise/go_on");
  }
  await visitor.click("swizzle=xor", "exercise/go_on");
  await visitor.waitFor("exercise/next");
  assert.match(await visitor.text(), /Solved\./);
}

test("student: opens a link, steps through a reduction, solves an exercise and keeps the progress", async () => {
  const visitor = await visit("#lesson=kernel&source=reduce", onDisk);
  assert.match(await visitor.text(), /Editing needs the desktop app/);
  const step = async () => Number(/^(\d+) of \d+$/m.exec(await visitor.text())?.[1]);
  const first = await step();
  await visitor.click("step/forward", "step/forward");
  await visitor.press("l");
  assert.equal(await step(), first + 3);
  await visitor.click("lesson/banks", "exercises");
  assert.equal(await visitor.fragment(), "#exercise=banks/column");
  assert.match(await visitor.text(), /0 of \d+ exercises solved/);
  await solveColumn(visitor);
  await visitor.navigate("reload");
  assert.match(await visitor.text(), /1 of \d+ exercises solved/);
  await visitor.leave();
});

test("student: does the same on a phone, with a finger", async () => {
  const options = { viewport: phone, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
  const visitor = await visit("#lesson=reduction", served, options);
  await visitor.click("step/forward");
  assert.equal(await visitor.fragment(), "#lesson=reduction&step=1");
  await visitor.click("why");
  await visitor.navigate("goBack");
  await visitor.click("contents", "lesson/banks", "exercises");
  await solveColumn(visitor);
  await visitor.leave();
});

test("student: reads and changes a lesson with a screen reader", async () => {
  const visitor = await visit("#lesson=banks");
  const { page } = visitor;
  const attached = /** @type {const} */ ({ state: "attached" });
  await page.getByRole("heading", { level: 1, name: "Why is reading a column slow?" }).waitFor(attached);
  await page.getByRole("heading", { name: "Why?" }).waitFor(attached);
  await page.getByRole("combobox", { name: "Padding" }).focus();
  await page.keyboard.press("ArrowDown");
  await page
    .getByRole("listitem")
    .getByText(/^1 pass.*modelled/)
    .waitFor(attached);
  assert.equal(await page.evaluate("document.activeElement.name"), "set/padding");
  await page.getByRole("button", { name: "Exercises" }).press("Enter");
  await page.getByRole("textbox", { name: "Your prediction" }).focus();
  await page.keyboard.type(predictionFor((await page.getByRole("main").textContent()) ?? ""));
  await page.keyboard.press("Enter");
  await page.getByRole("status").getByText("Right: the answer is").waitFor(attached);
  await page.getByRole("link", { name: "Reduction" }).press("Enter");
  await page.waitForFunction("JSON.parse(result.value).lesson === 'reduction'");
  await visitor.leave();
});

test("student: looks up a term and reads a dialog with a screen reader", async () => {
  const visitor = await visit("#lesson=banks");
  const { page } = visitor;
  const attached = /** @type {const} */ ({ state: "attached" });
  await page.getByRole("button", { name: "Glossary" }).press("Enter");
  const glossary = page.getByRole("dialog", { name: "Glossary" });
  await glossary.getByRole("heading", { name: "Occupancy", exact: true }).waitFor(attached);
  await glossary.getByRole("textbox", { name: "Search for a term" }).focus();
  await page.keyboard.type("swizzle");
  await page.keyboard.press("Enter");
  await glossary.getByRole("heading", { name: "Occupancy", exact: true }).waitFor({ state: "detached" });
  assert.match((await glossary.textContent()) ?? "", /Swizzle.*bank/s);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Share" }).press("Enter");
  const sharing = page.getByRole("dialog", { name: "Share this view" });
  await sharing.getByText(`${served}/index.html#lesson=banks`, { exact: true }).waitFor(attached);
  await sharing.getByRole("button", { name: "Close" }).press("Enter");
  await page.getByRole("combobox", { name: "Padding" }).waitFor(attached);
  await visitor.leave();
});
