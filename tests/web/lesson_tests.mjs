import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { run, scratch } from "../handout/browser.mjs";
import { desktop, onDisk, served, visit } from "./support.mjs";

/** @type {{ name: string, presets: { name: string }[] }[]} */
const lessons = JSON.parse(run(["list", "--json"])).lessons;
const cases = lessons.flatMap(({ name, presets }) =>
  ["", ...presets.map((preset) => preset.name)].map((preset) => ({ lesson: name, preset })),
);

/** @param {string} graphics @param {string} compute @returns {Promise<import("./support.mjs").Result[]>} */
async function desktopResults(graphics, compute) {
  const tour = join(scratch, `${graphics}.tour`);
  const steps = cases.map(({ lesson, preset }) => `step: ${lesson} ${preset}\nlesson: ${lesson}\npreset: ${preset}\n`);
  writeFileSync(tour, `Warpglass tour 1\n${steps.join("")}`);
  const lines = await desktop(["measure", tour, "--json", "--graphics", graphics, "--compute", compute]);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

describe("every lesson and preset gives the desktop's figures", { concurrency: true }, () => {
  for (const { name, home, graphics, compute } of [
    { name: "from a server, on the usual devices", home: served, graphics: "nvidia", compute: "auto" },
    { name: "from a file, on the model", home: onDisk, graphics: "model", compute: "model" },
  ]) {
    test(`every lesson and preset ${name}`, async () => {
      const expected = await desktopResults(graphics, compute);
      const visitor = await visit(`#lesson=start&graphics=${graphics}&compute=${compute}`, home);
      const found = [];
      for (const { lesson, preset } of cases) {
        await visitor.click(preset ? `try/${preset}` : `lesson/${lesson}`);
        found.push(await visitor.result());
      }
      assert.ok(expected.filter(({ figures }) => figures.length > 0).length > cases.length / 2);
      /** @param {import("./support.mjs").Result[]} results */
      const byCase = (results) =>
        Object.fromEntries(
          results.map(({ lesson, settings, figures }, at) => [`${lesson} ${cases[at].preset}`, { settings, figures }]),
        );
      assert.deepEqual(byCase(found), byCase(expected));
      await visitor.leave();
    });
  }
});
