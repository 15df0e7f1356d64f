// Keys, typed text and the clipboard. The browser keeps its own shortcuts.

const typing = /** @type {HTMLTextAreaElement} */ (document.getElementById("typing"));
// A phone's keyboard reports Backspace only if there is something to delete.
const typingFiller = "\u200b";

/** ImGui's names, where they differ from the browser's. @type {Record<string, string>} */
const keyNames = {
  ArrowLeft: "LeftArrow",
  ArrowRight: "RightArrow",
  ArrowUp: "UpArrow",
  ArrowDown: "DownArrow",
  " ": "Space",
  "[": "LeftBracket",
  "]": "RightBracket",
  "/": "Slash",
  "?": "Slash",
  ".": "Period",
};

/** The names of the keys that are down, by their codes. @type {Map<string, string>} */
const heldKeys = new Map();
let isTyping = false;
let isCtrlDown = false;
let lastKeyName = "";

/** @param {KeyboardEvent} event */
function nameOf(event) {
  if (/^[a-z]$/i.test(event.key)) return event.key.toUpperCase();
  // Digits go by their place, and so do the letters of other alphabets.
  return keyNames[event.key] ?? /^(?:Digit|Key)(.)$/.exec(event.code)?.[1] ?? event.key;
}

/** @param {KeyboardEvent | MouseEvent} event @returns {[ctrl: boolean, shift: boolean, alt: boolean]} */
function modifiersOf(event) {
  const isAltGraph = event.getModifierState("AltGraph");
  return [(event.ctrlKey || event.metaKey) && !isAltGraph, event.shiftKey, event.altKey && !isAltGraph];
}

/** ui/screen/browser_keys.cpp has the shortcuts. @param {KeyboardEvent} event @param {string} name */
function isForBrowser(event, name) {
  // Tab moves among the controls. After Escape it leaves the page.
  if (name === "Tab" && lastKeyName === "Escape") return true;
  const [ctrl, shift, alt] = modifiersOf(event);
  // Text that is selected outside the canvas is the browser's to copy.
  if (ctrl && name === "C" && !isTyping && getSelection()?.toString()) return true;
  return !program.takesKey(name, ctrl, shift, alt, isTyping);
}

/** @param {KeyboardEvent | MouseEvent} event */
function sendModifiers(event) {
  program.setModifiers(...modifiersOf(event));
}

/** @param {string} name */
function tapKey(name) {
  program.setKey(name, true);
  program.setKey(name, false);
  wake();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.isComposing || event.keyCode === 229) return;
  const name = nameOf(event);
  isCtrlDown = event.ctrlKey;
  sendModifiers(event);
  // Some layouts need Shift for a slash, which would make it a question mark.
  if (event.key === "/") program.setModifiers(false, false, false);
  wake();
  const isTaken = !isForBrowser(event, name);
  if (name !== "Shift") lastKeyName = name;
  if (!isTaken) return;
  program.setKey(name, true);
  // macOS reports no release while Command is down.
  if (event.metaKey) program.setKey(name, false);
  else heldKeys.set(event.code, name);
  const isText = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
  if (isText && document.activeElement === typing) return;
  event.preventDefault();
  // A text field may be about to open, and window/type_ahead.h keeps the text for it.
  if (isText) program.typeText(event.key);
}

/** @param {KeyboardEvent} event */
function onKeyUp(event) {
  isCtrlDown = event.ctrlKey;
  program.setKey(heldKeys.get(event.code) ?? "", false);
  heldKeys.delete(event.code);
  sendModifiers(event);
  wake();
}

function takeTypedText() {
  if (!typing.value.includes(typingFiller)) tapKey("Backspace");
  const text = typing.value.replace(typingFiller, "");
  program.typeText(text.replaceAll("\n", ""));
  if (text.includes("\n")) tapKey("Enter");
  typing.value = typingFiller;
  wake();
}

function takeFocus() {
  (isTyping ? typing : canvas).focus({ preventScroll: true });
}

/** An input method shows its choices at the point. @param {boolean} wanted @param {number} x @param {number} y */
function setTyping(wanted, x, y) {
  if (wanted) typing.style.translate = `${x / devicePixelRatio}px ${y / devicePixelRatio}px`;
  if (isTyping === wanted) return;
  isTyping = wanted;
  typing.value = typingFiller;
  if (document.activeElement === canvas || document.activeElement === typing) takeFocus();
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain http, or in a frame, has only the older way.
    const focused = document.activeElement;
    typing.value = text;
    typing.select();
    const isCopied = document.execCommand("copy");
    typing.value = typingFiller;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (!isCopied) program.showMessage("Nothing was copied, because the browser does not allow it here.", true);
  }
}

/** @param {Uint8Array<ArrayBuffer>} png valid only during the call */
async function copyImage(png) {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": new Blob([png], { type: "image/png" }) })]);
  } catch {
    program.showMessage("The image was not copied, because the browser does not allow it here. Save it instead.", true);
  }
}

function listenToKeyboard() {
  for (const element of /** @type {HTMLElement[]} */ ([canvas, typing])) {
    element.addEventListener("keydown", onKeyDown);
    element.addEventListener("keyup", onKeyUp);
    element.addEventListener("focus", () => program.setFocus(true));
    element.addEventListener("blur", (event) => {
      if (event.relatedTarget === canvas || event.relatedTarget === typing) return;
      isCtrlDown = false;
      program.setFocus(false);
      wake();
    });
  }
  typing.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) takeTypedText();
  });
  typing.addEventListener("compositionend", takeTypedText);
  typing.addEventListener("paste", (event) => {
    event.preventDefault();
    program.setClipboard(event.clipboardData?.getData("text/plain") ?? "");
    program.setModifiers(true, false, false);
    tapKey("V");
    program.setModifiers(isCtrlDown, false, false);
  });
}
