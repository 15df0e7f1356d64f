// Frames are drawn only when something has changed, so an idle page uses no CPU.

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const workingNotice = /** @type {HTMLElement} */ (document.getElementById("working"));

/** @type {Program} */
let program;
let isRunning = false;
let hasContext = true;
let isFrameRequested = false;
let wantsFullScreen = false;
/** @type {Animation | null} */
let workingFade = null;
let canvasPixels = { width: 0, height: 0 };

function wake() {
  if (isFrameRequested) return;
  isFrameRequested = true;
  requestAnimationFrame(() => {
    isFrameRequested = false;
    advance(true);
  });
}

/**
 * Without fibers, work blocks the page. So it starts only after a frame has begun this fade, which the browser
 * plays by itself. Each frame begins it again, so the notice appears only while the page is blocked.
 * @param {boolean} mayBlock
 */
function prepareWorkingNotice(mayBlock) {
  workingFade?.cancel();
  const fade = { opacity: [0, 0, 1], offset: [0, 0.75, 1] };
  workingFade = mayBlock ? workingNotice.animate(fade, { duration: 600, fill: "forwards" }) : null;
}

function advance(isAnimationFrame = false) {
  if (!isRunning || !hasContext) return;
  try {
    // Setting a size clears the canvas, so it waits until just before a frame.
    if (canvas.width !== canvasPixels.width || canvas.height !== canvasPixels.height) {
      Object.assign(canvas, canvasPixels);
      program.forgetFrame();
      program.redraw();
    }
    const mayWork = canSuspend() || (isAnimationFrame && workingFade !== null);
    const wantsFrame = program.advance(canvas.width, canvas.height, devicePixelRatio, mayWork) || !mayWork;
    if (!canSuspend()) prepareWorkingNotice(wantsFrame);
    if (wantsFrame) wake();
  } catch (error) {
    stopAfter(error);
  }
}

/** @param {string} cursor */
function showFrame(cursor) {
  canvas.style.cursor = cursor;
  cover.hidden = true;
}

/** @param {string} text */
function showFailure(text) {
  isRunning = false;
  cover.hidden = false;
  /** @type {HTMLElement} */ (document.getElementById("loading")).hidden = true;
  /** @type {HTMLElement} */ (document.getElementById("failure")).textContent = text;
}

/** @param {unknown} error */
function stopAfter(error) {
  console.error(error);
  showFailure("Warpglass has stopped after an error. Reload the page. Your progress is kept.");
}

/** The browser allows it only soon after a click or a key. @param {boolean} wanted */
function setFullScreen(wanted) {
  if (wantsFullScreen === wanted) return;
  wantsFullScreen = wanted;
  if (!wanted && document.fullscreenElement) document.exitFullscreen();
  if (wanted && document.fullscreenEnabled && navigator.userActivation?.isActive)
    document.documentElement.requestFullscreen().catch(() => {});
}

/** @param {string} address */
function openInNewTab(address) {
  open(address, "_blank", "noopener");
}

/** @param {ResizeObserverSize} [exact] in the screen's pixels, if the browser knows it */
function measureCanvas(exact) {
  const box = canvas.getBoundingClientRect();
  /** An emulated screen reports the real one's pixels. @param {number} css @param {number} [pixels] */
  const length = (css, pixels = -9) =>
    Math.abs(pixels - css * devicePixelRatio) < 2 ? pixels : Math.round(css * devicePixelRatio);
  canvasPixels = { width: length(box.width, exact?.inlineSize), height: length(box.height, exact?.blockSize) };
  wake();
}

function listenForPixelRatio() {
  const changed = () => {
    measureCanvas();
    program.redraw(); // a zoom leaves the canvas with the same pixels
    listenForPixelRatio();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

function listenToCanvas() {
  const observer = new ResizeObserver(([entry]) => measureCanvas(entry.devicePixelContentBoxSize?.[0]));
  const knowsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  observer.observe(canvas, { box: knowsPixels ? "device-pixel-content-box" : "content-box" });
  measureCanvas();
  listenForPixelRatio();
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    hasContext = false;
    program.forgetWebGlObjects();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    hasContext = true;
    program.redraw();
  });
}
