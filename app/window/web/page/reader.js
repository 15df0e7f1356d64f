// The screen as real text and controls, for screen readers and scripts. ui/screen/spoken_page.h writes the HTML.

const readerText = /** @type {HTMLElement} */ (document.getElementById("text"));
const readerControls = /** @type {HTMLElement} */ (document.getElementById("controls"));
const readerStatus = /** @type {HTMLElement} */ (document.getElementById("status"));
const resultOutput = /** @type {HTMLOutputElement} */ (document.getElementById("result"));

let readerTimer = 0;

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  resultOutput.setAttribute("aria-busy", String(isBusy));
}

/** @param {string} line */
function showResult(line) {
  resultOutput.value = line;
}

/** Keeps the elements that are the same, so that the reader keeps its place. @param {HTMLElement} parent @param {string} html */
function updateChildren(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  /** @param {Element} element */
  const nameOfControl = (element) => element.querySelector("select, input")?.getAttribute("name");
  const unused = [...parent.children];
  const wanted = [...template.content.children].map((fresh) => {
    const isBeingSet = (/** @type {Element} */ old) =>
      old.contains(document.activeElement) && nameOfControl(old) && nameOfControl(old) === nameOfControl(fresh);
    const at = unused.findIndex((old) => old.isEqualNode(fresh) || isBeingSet(old));
    return at < 0 ? fresh : unused.splice(at, 1)[0];
  });
  const hadFocus = parent.contains(document.activeElement);
  for (const old of unused) old.remove();
  wanted.forEach((element, at) => {
    if (parent.children[at] !== element) parent.insertBefore(element, parent.children[at] ?? null);
  });
  if (hadFocus && !parent.contains(document.activeElement)) parent.focus();
}

function updateReader() {
  if (!isRunning || resultOutput.getAttribute("aria-busy") === "true") return;
  const { title, text, controls, status, dialog } = program.spokenPage();
  document.title = `${title} · Warpglass`;
  updateChildren(readerText, text);
  readerControls.setAttribute("role", dialog ? "dialog" : "group");
  readerControls.setAttribute("aria-label", dialog || "Controls");
  updateChildren(readerControls, controls);
  const announced = dialog ? `${dialog}, dialog` : status;
  if (readerStatus.textContent !== announced) readerStatus.textContent = announced;
}

/** It waits for the screen to come to rest, so that a drag is not announced at every frame. */
function updateReaderSoon() {
  clearTimeout(readerTimer);
  readerTimer = setTimeout(updateReader, 150);
}

function listenToReader() {
  /** @param {HTMLButtonElement | HTMLSelectElement | HTMLInputElement} control */
  const use = (control) => {
    program.useControl(control.name, control.value);
    // A control that was set no longer matches its HTML, so it must not be mistaken for a fresh one.
    if (!(control instanceof HTMLButtonElement)) control.dataset.used = "";
  };
  readerControls.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && use(target));
  readerControls.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && use(target));
  readerControls.addEventListener("keydown", ({ key }) => {
    const close = readerControls.querySelector("h2 + button");
    if (key === "Escape" && close instanceof HTMLButtonElement) use(close);
  });
  // Leaving a field must not commit a prediction.
  readerControls.addEventListener("keydown", ({ target, key }) => {
    if (target instanceof HTMLInputElement && key === "Enter") use(target);
  });
}
