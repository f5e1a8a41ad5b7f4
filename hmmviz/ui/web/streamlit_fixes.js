// Every reliance of our JavaScript on Streamlit's internals. streamlit_fixes.py is its twin.

const APP = '[data-testid="stApp"]';
const DIALOG = '[data-testid="stDialog"]';

function appElement() {
  return /** @type {HTMLElement} */ (document.querySelector(APP));
}

/** @param {string} attribute @param {() => void} action */
function onAppChange(attribute, action) {
  new MutationObserver(action).observe(appElement(), { attributeFilter: [attribute] });
}

/** Whether no run of the script is under way or asked for. */
export function isIdle() {
  return appElement().dataset.testScriptState === "notRunning";
}

/** Streamlit reconnects without a word, and doesn't rerun. @param {(isConnected: boolean) => void} onChange */
export function watchConnection(onChange) {
  let wasConnected = true;
  onAppChange("data-test-connection-state", () => {
    const isConnected = appElement().dataset.testConnectionState === "CONNECTED";
    if (isConnected !== wasConnected) onChange(isConnected);
    wasConnected = isConnected;
  });
}

/** Dialogs lie outside the element that has Streamlit's colour scheme, so the root gets it too. */
export function followTheme() {
  const follow = () => {
    document.documentElement.dataset.theme = getComputedStyle(appElement()).colorScheme;
  };
  onAppChange("class", follow);
  follow();
}

/** A download button drops the focus, and then its dialog no longer hears Escape. */
export function keepKeysInDialogs() {
  addEventListener(
    "keydown",
    (event) => {
      const dialog = document.querySelector(DIALOG);
      if (!dialog || document.activeElement !== document.body) return;
      const close = /** @type {HTMLElement | null} */ (
        dialog.querySelector('[aria-label="Close"]')
      );
      if (event.key === "Escape") close?.click();
      else close?.focus();
    },
    { capture: true },
  );
}

export function isDialogOpen() {
  return document.querySelector(DIALOG) !== null;
}

/** Whether a choice was just made from one of Streamlit's menus, which keeps the focus. */
export function isMenuFocused() {
  return Boolean(document.activeElement?.matches('[role="combobox"][aria-expanded="false"]'));
}
