// The mouse, a pen and fingers. What Warpglass has no use for is left to the browser.

// As in ui/blocks/picture_mouse.cpp, so that the picture follows a pinch.
const zoomPerNotch = 1.35;

/** The distance between two fingers that are zooming a picture, or 0. */
let pinchSpan = 0;

/** @param {{ clientX: number, clientY: number }} point @returns {[number, number]} */
function onCanvas(point) {
  const box = canvas.getBoundingClientRect();
  return [
    ((point.clientX - box.left) * canvas.width) / box.width,
    ((point.clientY - box.top) * canvas.height) / box.height,
  ];
}

/** @param {MouseEvent} event */
function onMouse(event) {
  sendModifiers(event);
  program.moveMouse(...onCanvas(event));
  // Left, right and middle. The others are the browser's Back and Forward.
  for (const button of [0, 1, 2]) program.setMouseButton(button, (event.buttons & (1 << button)) !== 0);
  wake();
}

/** @param {WheelEvent} event */
function onWheel(event) {
  const at = onCanvas(event);
  const isOnPicture = program.isOnPicture(...at);
  if (event.ctrlKey && !isOnPicture) return;
  const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (!isSideways && (isOnPicture || program.canScrollAt(...at))) event.preventDefault();
  // A touchpad reports a pinch as small steps with Ctrl.
  const isPinch = event.ctrlKey && !isCtrlDown;
  const perNotch = isPinch ? 30 : [100, 3, 1][event.deltaMode];
  program.setModifiers(event.ctrlKey && !isPinch, event.shiftKey, event.altKey);
  program.moveMouse(...at);
  program.turnWheel(-event.deltaX / perNotch, -event.deltaY / perNotch);
  wake();
}

/** @param {TouchList} touches */
function pinchOf(touches) {
  const [[x1, y1], [x2, y2]] = [onCanvas(touches[0]), onCanvas(touches[1])];
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, span: Math.max(1, Math.hypot(x1 - x2, y1 - y2)) };
}

/** @param {TouchEvent} event */
function onTouchStart(event) {
  if (event.touches.length === 1) return program.pressFinger(...onCanvas(event.touches[0]));
  program.cancelFinger();
  const { x, y, span } = pinchOf(event.touches);
  pinchSpan = program.isOnPicture(x, y) ? span : 0;
  if (pinchSpan > 0 && event.cancelable) event.preventDefault();
  wake();
}

/** @param {TouchEvent} event */
function onTouchMove(event) {
  let isUsed = pinchSpan > 0;
  if (event.touches.length === 1) {
    isUsed = program.moveFinger(...onCanvas(event.touches[0]));
  } else if (isUsed) {
    const { x, y, span } = pinchOf(event.touches);
    program.moveMouse(x, y);
    program.turnWheel(0, Math.log(span / pinchSpan) / Math.log(zoomPerNotch));
    pinchSpan = span;
  }
  if (isUsed && event.cancelable) event.preventDefault();
  program.redraw();
}

/** @param {TouchEvent} event */
function onTouchEnd(event) {
  if (event.cancelable) event.preventDefault(); // or the browser would add a click of its own
  pinchSpan = 0;
  program.liftFinger();
  // Phones show their keyboard, and allow the clipboard, only during the event. A tap takes this many frames.
  for (let frame = 0; frame < 4; frame++) advance();
  takeFocus();
}

function listenToPointer() {
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
    canvas.addEventListener(type, (event) => {
      if (event.pointerType === "touch") return;
      if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      onMouse(event);
    });
  }
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault(); // a text field keeps the focus
    takeFocus();
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") program.leaveWithMouse();
    wake();
  });
  canvas.addEventListener("contextmenu", (event) => {
    if (program.isOnPicture(...onCanvas(event))) event.preventDefault();
    else program.setMouseButton(1, false);
  });
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("touchstart", onTouchStart, { passive: false });
  canvas.addEventListener("touchmove", onTouchMove, { passive: false });
  canvas.addEventListener("touchend", onTouchEnd);
  canvas.addEventListener("touchcancel", () => program.cancelFinger());
}
