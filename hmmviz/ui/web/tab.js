// The tab is the record of a visitor's work, and the server a cache of it: hmmviz/ui/tab.py is the
// other end. Actions are numbered and sent until the server's copy holds them.

import { assign } from "../../player/web/dom.js";
import { isIdle, watchConnection } from "./streamlit_fixes.js";

/**
 * @typedef {object} Copy The rest of it is the server's business.
 * @property {string} problem The problem file, deflated and in base 64.
 * @property {string} language
 * @property {number} revision
 * @property {number} applied The number of the last action that is in it.
 * @property {string | null} address
 * @property {object | null} lesson
 */
/** @typedef {{connection: string, answered?: number, copy?: Copy, page?: string, isMoving?: boolean, unsaved?: boolean}} Report */
/** @typedef {{kind: string, [field: string]: unknown}} Action */

const STORAGE_KEY = "hmmviz";
const RETRY_MILLISECONDS = 400;
// Browsers limit how often the address may change.
const ADDRESS_MILLISECONDS = 350;
const LONGEST_LEFT_IN_OUTBOX = 20_000;

/** Each component is a module of its own, so they share the tab through the window. */
export function theTab() {
  const page = /** @type {{hmmvizTab?: Tab}} */ (window);
  page.hmmvizTab ??= new Tab();
  return page.hmmvizTab;
}

class Tab extends EventTarget {
  constructor() {
    super();
    const stored = readStored();
    /** @type {Copy | null} */
    this.copy = stored?.copy ?? null;
    /** @type {(Action & {number: number})[]} */
    this.pending = stored?.pending ?? [];
    this.connection = "";
    this.isKnown = false;
    this.isConnected = true;
    /** Whether the server has answered since the connection was last made. */
    this.isCurrent = false;
    this.attempts = 0;
    this.attemptsBeforeConnecting = 0;
    this.sentLength = 0;
    this.sentAt = -Infinity;
    /** @type {(outbox: object) => void} */
    this.send = () => {};
    this.page = "";
    this.isUnsaved = false;
    /** The problem that was last saved as a file. */
    this.saved = "";
    this.addressTimer = 0;
    /** What only the browser knows about this page's view, such as the player's step. */
    this.extras = /** @type {Record<string, string>} */ ({});
    /** The same, as the page was loaded. The address of a reload can be a moment behind. */
    this.opening = new URLSearchParams(stored && isReload() ? stored.extras : location.search);

    const address = this.copy?.address;
    if (!address || !(isReload() || `${location.search}&`.startsWith(`?${address}&`))) {
      this.post({ kind: "OpenAddress", query: location.search }, Number.MAX_SAFE_INTEGER);
    }
    watchConnection((isConnected) => {
      Object.assign(this, {
        isConnected,
        isCurrent: false,
        attemptsBeforeConnecting: this.attempts,
      });
      this.transmit();
      this.changed();
    });
    // The app still looks idle just after an action is sent.
    setInterval(() => {
      const isOverdue = performance.now() - this.sentAt >= RETRY_MILLISECONDS;
      if (isOverdue && !this.isSettled && isIdle()) this.transmit();
    }, RETRY_MILLISECONDS);
    addEventListener("popstate", () => setTimeout(() => this.publish()));
    addEventListener("pagehide", () => this.store());
    addEventListener("beforeunload", (event) => {
      if (!this.isUnsaved || this.saved === this.copy?.problem) return;
      event.preventDefault();
      event.returnValue = true;
    });
  }

  get isSettled() {
    return this.isCurrent && this.pending.length === 0;
  }

  /** @param {Action} action @param {number} seen The revision that was on the screen. */
  post(action, seen) {
    const number = 1 + (this.pending.at(-1)?.number ?? this.copy?.applied ?? 0);
    this.pending.push({ ...action, number, seen });
    this.transmit();
    this.changed();
    return number;
  }

  /** @param {Report} report */
  receive({ connection, answered = 0, copy, page = "", isMoving = false, unsaved = false }) {
    const isNew = connection !== this.connection;
    // Streamlit also hands an old report over again, which says nothing of the new connection.
    const isCurrent = this.isConnected && answered > this.attemptsBeforeConnecting;
    Object.assign(this, { connection, isKnown: Boolean(copy), isCurrent });
    if (copy) {
      if (page !== this.page && this.copy) this.extras = {};
      Object.assign(this, { copy, page, isUnsaved: unsaved });
      this.pending = this.pending.filter(({ number }) => number > copy.applied);
      const root = document.documentElement;
      assign(root, "lang", copy.language); // for screen readers, and for Chinese glyphs
      assign(root, "data-page", page);
      root.toggleAttribute("data-has-card", Boolean(copy.lesson));
      this.publish();
    }
    // Streamlit sends the outbox again with every rerun, so a large one is emptied.
    const isSpent = this.isSettled && this.sentLength > LONGEST_LEFT_IN_OUTBOX;
    if (isNew || isSpent || isMoving) this.transmit();
    this.changed();
  }

  transmit() {
    if (!this.isConnected || !this.connection) return;
    const outbox = {
      connection: this.connection,
      attempt: ++this.attempts, // Streamlit sends a value only if it has changed
      page: this.isKnown ? this.page : null,
      actions: [...this.pending],
      ...(this.isKnown ? {} : { copy: this.copy }),
    };
    this.sentLength = JSON.stringify(outbox).length;
    this.sentAt = performance.now();
    this.send(outbox);
  }

  /** Resolves once the copy holds every action so far. @returns {Promise<Copy>} */
  async upToDate() {
    while (this.pending.length || !this.copy) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    return this.copy;
  }

  /** The address's step belongs to the first picture shown. */
  takeOpening() {
    const taken = this.opening;
    this.opening = new URLSearchParams();
    return taken;
  }

  /** Put a parameter in the address, or take it out. @param {string} name @param {string | null} value */
  note(name, value) {
    if (value === null) delete this.extras[name];
    else this.extras[name] = value;
    this.addressTimer ||= window.setTimeout(() => this.publish(), ADDRESS_MILLISECONDS);
  }

  get link() {
    const isCard = this.copy?.address?.startsWith("lesson="); // which knows its own step
    const parts = [this.copy?.address, isCard ? "" : String(new URLSearchParams(this.extras))];
    const query = this.copy?.address ? `?${parts.filter(Boolean).join("&")}` : location.search;
    return `${location.origin}${location.pathname}${query}`;
  }

  publish() {
    clearTimeout(this.addressTimer);
    this.addressTimer = 0;
    if (this.isKnown && this.link !== location.href) history.replaceState({}, "", this.link);
  }

  changed() {
    // app.css keeps clicks off Streamlit's widgets while no server would know what they mean.
    document.documentElement.toggleAttribute("data-away", !this.isCurrent);
    document.documentElement.toggleAttribute("data-pending", !this.isSettled);
    this.store();
    this.dispatchEvent(new Event("change"));
  }

  store() {
    const { copy, pending, extras } = this;
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ copy, pending, extras }));
    } catch {
      forgetStored(); // with storage full or off, a reload goes by the address, and not by an old copy
    }
  }
}

function readStored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

function forgetStored() {
  if (readStored()) sessionStorage.removeItem(STORAGE_KEY);
}

function isReload() {
  const [loading] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return loading?.type === "reload";
}
