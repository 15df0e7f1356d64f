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

/** The desktop app runs the compiler, and the page has what that said at build time. @param {import("./support.mjs").Result} result */
function asPrebuilt(result) {
  for (const each of result.figures) if (/^(NVRTC|nvcc) /.test(each.device)) each.source = "recorded";
  return result;
}

/** @param {import("./support.mjs").Result} result */
function factsOf({ lesson, settings, figures }) {
  return [lesson, ...Object.entries(settings), ...figures].map((fact) => JSON.stringify(fact));
}

describe("every lesson and preset gives the desktop's figures", { concurrency: true }, () => {
  for (const { name, home, graphics, compute } of [
    { name: "from a server, on the usual devices", home: served, graphics: "nvidia", compute: "auto" },
    { name: "from a file, on the model", home: onDisk, graphics: "model", compute: "model" },
  ]) {
    test(`every lesson and preset ${name}`, async () => {
      const expected = await desktopResults(graphics, compute);
      const visitor = await visit(`#lesson=start&graphics=${graphics}&compute=${compute}`, home);
      assert.ok(expected.filter(({ figures }) => figures.length > 0).length > cases.length / 2);
      const differences = [];
      for (const [at, { lesson, preset }] of cases.entries()) {
        await visitor.click(preset ? `try/${preset}` : `lesson/${lesson}`);
        const [ours, theirs] = [factsOf(await visitor.result()), factsOf(asPrebuilt(expected[at]))];
        for (const fact of ours)
          if (!theirs.includes(fact)) differences.push(`${lesson} ${preset}: the page has ${fact}`);
        for (const fact of theirs)
          if (!ours.includes(fact)) differences.push(`${lesson} ${preset}: the desktop has ${fact}`);
      }
      assert.ok(differences.length === 0, differences.join("\n"));
      await visitor.leave();
    });
  }
});
