// The address holds the state, so Back and Forward work. ui/screen/address_history.h decides what is an entry.

// Safari allows 100 changes in 30 seconds, and a replay changes the state in every frame.
const addressPauseMilliseconds = 350;

let addressPause = 0;
/** The newest fragment, if it has to wait for the pause's end. */
let waitingFragment = "";

/** @param {"pushState" | "replaceState"} how @param {string} fragment */
function writeAddress(how, fragment) {
  try {
    history[how](null, "", fragment);
  } catch {
    // The browser refuses, and Warpglass works without it.
  }
}

function endAddressPause() {
  clearTimeout(addressPause);
  addressPause = 0;
  const fragment = waitingFragment;
  waitingFragment = "";
  if (fragment) showAddress(fragment, false);
}

/** @param {string} fragment @param {boolean} isNewEntry */
function showAddress(fragment, isNewEntry) {
  if (isNewEntry) {
    endAddressPause();
    writeAddress("pushState", fragment);
  } else if (addressPause) {
    waitingFragment = fragment;
  } else {
    writeAddress("replaceState", fragment);
    addressPause = setTimeout(endAddressPause, addressPauseMilliseconds);
  }
}

function listenToAddress() {
  program.startAtAddress(location.href.split("#")[0], location.hash, matchMedia("(pointer: coarse)").matches);
  addEventListener("popstate", () => {
    waitingFragment = "";
    setBusy(true);
    program.followAddress(location.hash);
  });
}
