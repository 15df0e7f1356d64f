// The Windows program gives the Linux program's figures, and each opens what the other saves.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

/**
 * @typedef {{ name: string, command: string[], separator: string }} System
 * @typedef {{ step?: string, settings: object, figures: { source: string, older_source?: boolean }[] }} Result
 */

/** @type {System} */
const linux = { name: "Linux", command: [process.argv[2]], separator: "/" };
/** @type {System} */
const windows = { name: "Windows", command: ["wine", process.argv[3]], separator: "\\" };

const scratch = mkdtempSync(join(tmpdir(), "warpglass 存储体 "));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** @param {System} system @param {string[]} words */
async function run({ command }, words, cwd = scratch) {
  const options = { cwd, maxBuffer: 1 << 28, timeout: 900_000 };
  return (await promisify(execFile)(command[0], [...command.slice(1), ...words], options)).stdout;
}

/** @param {System} system @param {string[]} words @returns {Promise<Result[]>} */
async function measure(system, words, cwd = scratch) {
  const lines = await run(system, ["measure", "--json", ...words], cwd);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Files' names are compared with Linux's separator. There is no CUDA compiler under Wine, so its counts are recorded
 * there, and measured on Linux.
 * @param {Result} result
 */
function factsOf({ settings, figures }) {
  return [...Object.entries(settings), ...figures].map((fact) =>
    JSON.stringify(fact)
      .replaceAll("\\\\", "/")
      .replace(/"source":"(recorded|measured)",(?="device":"(NVRTC|nvcc) )/, ""),
  );
}

/** Returns the Windows program's results, which must equal the Linux program's. @param {string[]} words */
async function sameResults(words, cwd = scratch) {
  const [expected, results] = await Promise.all([measure(linux, words, cwd), measure(windows, words, cwd)]);
  assert.equal(results.length, expected.length);
  const differences = results.flatMap((result, at) => {
    const [ours, theirs] = [factsOf(result), factsOf(expected[at])];
    return [
      ...ours.filter((fact) => !theirs.includes(fact)).map((fact) => `${result.step}: Windows has ${fact}`),
      ...theirs.filter((fact) => !ours.includes(fact)).map((fact) => `${result.step}: Linux has ${fact}`),
    ];
  });
  assert.ok(differences.length === 0, differences.join("\n"));
  assert.ok(results.filter(({ figures }) => figures.length > 0).length > results.length / 2);
  const stale = results.filter(({ figures }) => figures.some((figure) => figure.older_source));
  assert.ok(stale.length === 0, `From an older source: ${stale.map(({ step }) => step).join(", ")}`);
  return results;
}

/** @type {{ name: string, presets: { name: string }[] }[]} */
const lessons = JSON.parse(await run(linux, ["list", "--json"])).lessons;
const steps = lessons.flatMap(({ name, presets }) =>
  ["", ...presets.map((preset) => preset.name)].map(
    (preset) => `step: ${name} ${preset}\nlesson: ${name}\npreset: ${preset}\n`,
  ),
);
writeFileSync(join(scratch, "all.tour"), `Warpglass tour 1\n${steps.join("")}`);

for (const device of ["model", "recorded"]) {
  test(`the ${steps.length} lessons and presets give the same figures on '${device}'`, async () => {
    await sameResults(["all.tour", "--graphics", device, "--compute", device]);
  });
}

for (const [writer, reader] of [
  [linux, windows],
  [windows, linux],
]) {
  test(`a figure, a tour and a recording from ${writer.name} open the same on ${reader.name}`, async () => {
    const made = join(scratch, "made");
    mkdirSync(join(made, "模型"), { recursive: true });
    writeFileSync(join(made, "模型/a b.obj"), "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 0 0 2\nf 1 2 3\nf 1 2 4\n");
    const scene = `scene=模型${writer.separator}a b.obj`;
    const onModel = ["--graphics", "model", "--compute", "none"];
    for (const figure of ["a.png", "a.svg", "a.pdf", "a.gif"])
      await run(writer, ["shot", "quads", "--set", scene, "--caption", "存储体", "-o", figure, ...onModel], made);
    const onVulkan = ["--graphics", "vulkan", "--compute", "none"];
    await run(writer, ["record", "ids", "--set", "size=64x64", "-o", "a.wgr", ...onVulkan], made);
    const [measured] = await measure(writer, ["quads", "--set", scene, ...onModel], made);
    // No command saves a tour, so this one is as the system's editors would save it.
    const tour = `Warpglass tour 1\nstep: 一\nlesson: quads\nset: ${scene}\n`;
    const utf16 = Buffer.from(`\uFEFF${tour.replaceAll("\n", "\r\n")}`, "utf16le");
    writeFileSync(join(made, "a.tour"), writer === windows ? utf16 : tour);

    const moved = join(scratch, `from ${writer.name}`);
    renameSync(made, moved);
    for (const file of ["a.png", "a.svg", "a.pdf", "a.gif", "a.tour"]) {
      const [opened] = await measure(reader, [file, ...onModel], moved);
      assert.deepEqual(factsOf(opened), factsOf(measured), file);
    }
    const [recorded] = await sameResults(["a.wgr", "--compute", "none"], moved);
    assert.ok(recorded.figures.some(({ source }) => source === "recorded"));
    await run(reader, ["shot", "a.svg", "-o", "again.svg"], moved);
    assert.ok(readFileSync(join(moved, "again.svg")).equals(readFileSync(join(moved, "a.svg"))), "the SVG differs");
  });
}
