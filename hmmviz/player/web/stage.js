// The scrolling window onto the trellis, and its export as a file.

import { Keyed, assign, html, svg } from "./dom.js";
import { drawFrame } from "./draw.js";
import { BASE_FONT, MARGIN, arrange, leastWidth, measure } from "./layout.js";

/** @import {Place} from "./board.js" */
/** @import {Frame} from "./scene.js" */
/** @import {Layout, Sizes} from "./layout.js" */

const SMALLEST_ZOOM = 0.74;
const SMALLEST_PHONE_ZOOM = 0.6;
const EXPORTED_STYLES = [
  ...["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-opacity"],
  ...["font-size", "font-weight", "text-anchor", "dominant-baseline", "text-decoration"],
  "paint-order",
  "visibility",
];

export class Stage {
  /** @param {(place: Place, isPick: boolean) => void} onChoose */
  constructor(onChoose) {
    this.scrolled = new Keyed(svg("g"));
    this.pinned = new Keyed(svg("g"));
    const paper = svg("rect", { class: "paper", width: "100%", height: "100%" });
    this.picture = svg("svg", { role: "img" }, paper, this.scrolled.element, this.pinned.element);
    /** What the pieces on the screen were drawn for. @type {unknown[]} */
    this.basis = [];
    this.canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "stage", tabindex: 0, role: "group" }, this.canvas);
    /** @type {Frame | null} */
    this.frame = null;
    /** @type {WeakMap<object, Sizes>} */
    this.sizes = new WeakMap();
    // Asking the browser for these at each step would force a layout, so they are kept here.
    this.box = { width: 0, height: 0, zoom: 1, family: "" };
    this.scroll = { left: 0, top: 0 };
    this.element.addEventListener("scroll", () => {
      const { scrollLeft: left, scrollTop: top } = this.element;
      if (Math.abs(left - this.scroll.left) + Math.abs(top - this.scroll.top) < 1) return;
      this.scroll = { left, top };
      this.draw(false);
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.resize())).observe(this.element);
    document.fonts.ready.then(() => {
      this.sizes = new WeakMap();
      this.resize();
    });
    this.picture.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target).closest("[data-pick], [data-node]");
      const place = target?.getAttribute("data-pick") ?? target?.getAttribute("data-node");
      if (!target || !place) return;
      onChoose(
        /** @type {Place} */ (place.split(",").map(Number)),
        target.hasAttribute("data-pick"),
      );
    });
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { fontSize, fontFamily: family } = getComputedStyle(this.element);
    this.box = { width, height, zoom: parseFloat(fontSize) / BASE_FONT, family };
    this.draw(true);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    for (const element of [this.element, this.picture])
      assign(element, "aria-label", frame.scene.labels.trellis);
    this.draw(true);
  }

  /** @param {boolean} follow Whether to scroll to the step's nodes. */
  draw(follow) {
    const { frame, box } = this;
    if (!frame || !box.width) return;
    const sizes = this.sizes.get(frame.board) ?? measure(frame.scene, frame.board, box.family);
    this.sizes.set(frame.board, sizes);
    const zoom = this.zoomFor(frame, sizes);
    const [width, height] = [box.width / zoom, box.height / zoom];
    const layout = arrange(frame.board, frame.step, sizes, width, height);
    const [across, down] = [layout.width - width, layout.height - height].map((extra) =>
      extra > 1 ? Math.round(extra * zoom) : 0,
    );
    assign(this.canvas, "style", `width: ${box.width + across}px; height: ${box.height + down}px`);
    assign(
      this.element,
      "style",
      `overflow: ${across ? "scroll" : "hidden"} ${down ? "scroll" : "hidden"}`,
    );
    if (follow) this.follow(frame, layout, zoom, across, down);
    assign(this.picture, "viewBox", `0 0 ${width} ${height}`);
    assign(this.picture, "width", String(box.width));
    assign(this.picture, "height", String(box.height));
    const view = { left: this.scroll.left / zoom, top: this.scroll.top / zoom, width, height };
    const basis = [sizes, width, height];
    const pieces = drawFrame(frame, layout, view);
    assign(this.scrolled.element, "transform", `translate(${-view.left} ${-view.top})`);
    for (const part of /** @type {const} */ (["scrolled", "pinned"])) {
      if (basis.some((value, k) => value !== this.basis[k])) this[part].show([]);
      this[part].show(pieces[part]);
    }
    this.basis = basis;
  }

  /**
   * With no edge labels to read, a trellis that almost fits is shrunk to show the whole path. On a
   * phone, any trellis is shrunk until two columns fit.
   * @param {Frame} frame @param {Sizes} sizes
   */
  zoomFor({ board, step }, sizes) {
    const { width, height, zoom } = this.box;
    const fit = width / arrange(board, step, sizes, 0, height / zoom).width;
    if (!step.wide.length && fit < zoom && fit > SMALLEST_ZOOM * zoom) return fit;
    return Math.min(zoom, Math.max(SMALLEST_PHONE_ZOOM, width / leastWidth(step, sizes)));
  }

  /**
   * Scroll as little as brings the step's nodes into view, and no further than `across` and `down`.
   * @param {Frame} frame @param {Layout} layout @param {number} zoom @param {number} across @param {number} down
   */
  follow({ step, board, question }, layout, zoom, across, down) {
    const places = [
      step.focus,
      ...(question?.options ?? []),
      ...(step.arithmetic?.terms ?? []).map((t) => t.place),
    ];
    const layers = places.flatMap((place) => (place ? [place[0]] : []));
    if (!layers.length) layers.push(step.wide[0] ?? 0);
    const reach = layout.nodeWidth / 2 + MARGIN;
    // While tracing back, the next node to the left should already be in view.
    const lead = step.wide.length ? 0 : layout.pitch;
    const first = (layout.x(Math.min(...layers)) - reach - layout.names - lead) * zoom;
    const last = (layout.x(Math.max(...layers)) + reach) * zoom - this.box.width;
    const y = step.focus && layout.y(board.node(step.focus).row);
    const highest = y ? (y - layout.rowHeight - layout.header) * zoom : down;
    const lowest = y ? (y + layout.rowHeight) * zoom - this.box.height : 0;
    const left = Math.round(Math.min(across, Math.max(0, last, Math.min(this.scroll.left, first))));
    const top = Math.round(Math.min(down, Math.max(0, lowest, Math.min(this.scroll.top, highest))));
    if (left === this.scroll.left && top === this.scroll.top) return;
    this.scroll = { left, top };
    this.element.scrollTo(this.scroll);
  }

  /** The frame as a file that needs no style sheet. */
  asSvg() {
    const copy = /** @type {SVGElement} */ (this.picture.cloneNode(true));
    const originals = this.picture.querySelectorAll("*");
    copy.setAttribute("font-family", "Calibri, Arial, sans-serif");
    copy.querySelectorAll("*").forEach((element, k) => {
      const [original, style] = [originals[k], getComputedStyle(originals[k])];
      // In whatever font the slides have, a label keeps the width that its box was made for.
      if (original instanceof SVGTextElement) {
        element.setAttribute("textLength", original.getComputedTextLength().toFixed(1));
        element.setAttribute("lengthAdjust", "spacingAndGlyphs");
      }
      for (const name of EXPORTED_STYLES) element.setAttribute(name, style.getPropertyValue(name));
    });
    return new XMLSerializer().serializeToString(copy);
  }
}
