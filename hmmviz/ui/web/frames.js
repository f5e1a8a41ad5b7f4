// The frames of a drag, which Python computes ahead: hmmviz/ui/dragging.py is the other end.

import { isIdle } from "./streamlit_fixes.js";
import { theTab } from "./tab.js";

/** @typedef {{row: string[], scene: import("../../player/web/scene.js").SentScene | null}} DragFrame */
/** @typedef {{ticket?: number, frames?: Record<number, DragFrame>, isCheap?: boolean, marks?: [number, string][]}} Answer */
/** @typedef {{cell: object, time: number | null, numbered: number[]}} Subject */

const LOST_AFTER_MILLISECONDS = 1000;

export class Frames {
  constructor() {
    /** @type {(request: object) => void} */
    this.send = () => {};
    this.onArrival = () => {};
    this.key = "";
    /** @type {Map<number, DragFrame>} */
    this.known = new Map();
    /** @type {[number, string][] | null} */
    this.marks = null;
    /** Whether it is worth asking for frames before the slider gets to them. */
    this.isCheap = true;
    this.ticket = 0;
    this.askedAt = 0;
  }

  /** Ask for what is missing, unless an answer is on its way. @param {Subject} subject @param {number} at @param {number} count */
  want(subject, at, count) {
    const tab = theTab();
    if (!tab.isSettled) return;
    const key = JSON.stringify([subject, tab.copy?.revision, tab.page]);
    if (key !== this.key)
      Object.assign(this, { key, known: new Map(), marks: null, isCheap: true, askedAt: 0 });
    const isWaiting =
      this.askedAt && !(isIdle() && performance.now() - this.askedAt > LOST_AFTER_MILLISECONDS);
    const lacksSome = this.isCheap && (this.known.size < count || !this.marks);
    if (isWaiting || (this.known.has(at) && !lacksSome)) return;
    this.askedAt = performance.now();
    this.send({
      ...subject,
      at,
      have: [...this.known.keys()],
      ticket: ++this.ticket,
      revision: tab.copy?.revision,
    });
  }

  /** @param {Answer} answer */
  receive({ ticket, frames, isCheap, marks }) {
    if (ticket !== this.ticket || !this.askedAt) return;
    this.askedAt = 0;
    for (const [stop, frame] of Object.entries(frames ?? {})) this.known.set(Number(stop), frame);
    this.isCheap = isCheap ?? Boolean(marks);
    this.marks = marks ?? this.marks;
    if (frames || marks) this.onArrival();
  }

  /** The stop nearest to this one that has a frame. @param {number} at */
  nearest(at) {
    const stops = [...this.known.keys()];
    return stops.reduce((a, b) => (Math.abs(b - at) < Math.abs(a - at) ? b : a), stops[0]);
  }
}
