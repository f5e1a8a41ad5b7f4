// Every reliance of our JavaScript on Streamlit's internals. streamlit_fixes.py is its twin.

const APP = '[data-testid="stApp"]';
const DIALOG = '[data-testid="stDialog"]';
const FIRST_PICTURE_MILLISECONDS = 500;

// Where Streamlit writes words of its own, and never a user's.
const OWN_WORDS = `[data-testid="stMainMenuPopover"], [data-testid="stTopNavSection"],
  [data-testid="stConnectionStatus"], [data-testid="InputInstructions"],
  [data-testid="stFileUploaderDropzone"] :is(button p, [data-testid$="Instructions"]),
  [data-testid="stTooltipErrorContent"], [role="listbox"][data-empty],
  :is([data-testid="stNumberInput"], [data-testid="stFileUploader"]) [role="alert"]`;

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

/**
 * Streamlit sends a component's value from a timer, which after a key press waits for the next frame.
 * @param {() => void} setValue
 */
export function sendAtOnce(setValue) {
  const timer = window.setTimeout;
  Object.assign(window, { setTimeout: (/** @type {() => void} */ send) => queueMicrotask(send) });
  try {
    setValue();
  } finally {
    window.setTimeout = timer;
  }
}

/** Fetch one of Streamlit's scripts without running it, once the first picture is there. @param {string} name */
export function fetchAhead(name) {
  const main = /** @type {HTMLScriptElement} */ (
    document.querySelector("script[type=module][src]")
  );
  const href = new URL(name, main.src).href;
  if (document.querySelector(`link[href="${href}"]`)) return;
  const link = Object.assign(document.createElement("link"), { href });
  document.head.append(link);
  setTimeout(() => Object.assign(link, { rel: "modulepreload" }), FIRST_PICTURE_MILLISECONDS);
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

/** An open popover lies at the end of the page, so Tab would pass everything else first. */
export function tabIntoPopovers() {
  addEventListener("keydown", (event) => {
    const isOpen = document.activeElement?.matches(
      '[data-testid="stPopoverButton"][aria-expanded="true"]',
    );
    const body = document.querySelector('[data-testid="stPopoverBody"]');
    if (event.key !== "Tab" || event.shiftKey || !isOpen || !(body instanceof HTMLElement)) return;
    body.tabIndex = -1;
    body.focus(); // and the key goes on from there
  });
}

export function isDialogOpen() {
  return document.querySelector(DIALOG) !== null;
}

/** Whether a choice was just made from one of Streamlit's menus, which keeps the focus. */
export function isMenuFocused() {
  return Boolean(document.activeElement?.matches('[role="combobox"][aria-expanded="false"]'));
}

/** Put a mark at an x on the first curve of a plotly chart, and keep it there as the chart is redrawn. @param {string} key @param {number} x */
export function markOnChart(key, x) {
  const page = /** @type {{hmmvizMark?: number}} */ (window);
  clearTimeout(page.hmmvizMark);
  const holder = document.querySelector(`.st-key-${key}`);
  const chart = /** @type {any} */ (holder?.querySelector(".js-plotly-plot"));
  const [{ xaxis, yaxis } = /** @type {any} */ ({}), curve] = [
    chart?._fullLayout,
    chart?.data?.[0],
  ];
  if (holder instanceof HTMLElement && xaxis?.l2p && curve?.y[x] !== undefined) {
    const y = Math.min(yaxis._length, yaxis.l2p(curve.y[x]));
    holder.dataset.marked = String(x);
    holder.style.setProperty("--x", `${xaxis._offset + xaxis.l2p(x)}px`);
    holder.style.setProperty("--y", `${yaxis._offset + y}px`);
  }
  if (document.querySelector(".st-key-train"))
    page.hmmvizMark = window.setTimeout(() => markOnChart(key, x), 250);
}

/** @param {(isOpen: boolean) => void} onChange */
export function watchSidebar(onChange) {
  const sidebar = document.querySelector('[data-testid="stSidebar"]');
  const tell = () => onChange(sidebar?.getAttribute("data-collapsed") === "false");
  if (sidebar) new MutationObserver(tell).observe(sidebar, { attributeFilter: ["data-collapsed"] });
  tell();
}

/** The part of the window that holds the page, and scrolls. */
export function mainElement() {
  return document.querySelector('[data-testid="stMain"]');
}

/** Keep Streamlit's own words replaced as it draws them. @param {[string, string][]} words */
export function translateStreamlit(words) {
  const page = /** @type {{hmmvizWords?: MutationObserver}} */ (window);
  const replacements = words.map(([english, local]) => {
    const literal = english.replace(/[.+]/g, "\\$&");
    const pattern = new RegExp(literal.replace(/\{(\w+)\}/g, "(?<$1>\\S+)"));
    return (/** @type {string} */ text) =>
      text.replace(pattern, local.replace(/\{(\w+)\}/g, "$$<$1>"));
  });
  /** @param {Node & {english?: string, local?: string}} node */
  const translate = (node) => {
    if (node.nodeValue !== node.local) node.english = node.nodeValue ?? "";
    node.local = replacements.reduce((text, replace) => replace(text), node.english ?? "");
    if (node.nodeValue !== node.local) node.nodeValue = node.local;
  };
  const translateAll = () => {
    for (const element of document.querySelectorAll(OWN_WORDS)) {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) translate(walker.currentNode);
    }
  };
  page.hmmvizWords?.disconnect();
  page.hmmvizWords = new MutationObserver(translateAll);
  if (words.length)
    page.hmmvizWords.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  translateAll();
}
