// pack.mjs puts this script last.

/** Returns the compiled module and the shipped files. */
async function downloadProgram() {
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("loading"));
  bar.max = contents.wasm.scripts.length + contents.files.scripts.length + 1;
  const onPiece = () => bar.value++;
  const [wasm, files] = await Promise.all([
    downloadPart(contents.wasm, onPiece).then((bytes) => WebAssembly.compile(bytes)),
    downloadPart(contents.files, onPiece),
    runScript(contents.loader),
  ]);
  return { wasm, files };
}

async function start() {
  const { wasm, files } = await downloadProgram();
  program = await new Promise((resolve, reject) => {
    createProgram({
      instantiateWasm: (imports, use) => WebAssembly.instantiate(wasm, imports).then(use, reject),
      ...fiberImports(),
    }).then(resolve, reject);
  });
  setUpFiles(files);
  if (program.callMain() !== 0) return;
  isRunning = true;
  listenToCanvas();
  listenToPointer();
  listenToKeyboard();
  listenForDrops();
  listenToAddress();
  listenToReader();
  // In a frame, this would take the keys away from the page around it.
  if (self === top) takeFocus();
  advance();
}

start().catch((error) => {
  const isTooOld =
    typeof WebAssembly === "undefined" ||
    typeof DecompressionStream === "undefined" ||
    error instanceof WebAssembly.CompileError;
  showFailure(isTooOld ? "This browser is too old for Warpglass, or has WebAssembly turned off." : error.message);
});
