// δ and ψ, or α, β and γ, as far as the step has come. Few columns are cells, and many are pixels.

import { DARKEST_SHADE, pair } from "./board.js";
import { assign, badge, classes, html, setText } from "./dom.js";
import { BASE_FONT, widest } from "./layout.js";

/** @import {Board, Place} from "./board.js" */
/** @import {Partners} from "./partners.js" */
/** @import {Frame} from "./scene.js" */

const NAMES = /** @type {Record<string, string>} */ ({
  δ: "delta",
  ψ: "psi",
  α: "alpha",
  β: "beta",
  γ: "gamma",
  f: "filtered",
});
const [MOST_CELL_COLUMNS, MOST_CELL_ROWS] = [16, 12];
const UNNAMED_HEIGHT = 4; // in rows
const BLUE = [91, 159, 220];
const FONT_SIZES = [13, 12, 11, 10, 9, 8];

export class Heatmaps {
  /** @param {(time: number | null, node: number) => void} onPoint @param {(board: number, time: number, node: number) => void} onChoose */
  constructor(onPoint, onChoose) {
    this.element = html("div", { class: "heatmaps" });
    /** @type {Heatmap[]} */
    this.maps = [];
    for (const type of ["pointermove", "pointerleave", "click"]) {
      this.element.addEventListener(type, (event) => {
        const map = this.maps.find(({ body }) => event.composedPath().includes(body));
        const cell = type === "pointerleave" ? null : map?.under(/** @type {MouseEvent} */ (event));
        if (type !== "click") onPoint(cell?.[0] ?? null, cell?.[1] ?? 0);
        else if (map && cell) onChoose(map.board, ...cell);
      });
    }
  }

  /** @param {Frame} frame @param {number} first @param {number} last The times in view on the stage. @param {{scale: number, family: string}} box */
  show(frame, first, last, box) {
    const wanted = frame.scene.base.boards.flatMap(({ sent: { letter }, index }) =>
      (letter === "δ" ? ["δ", "ψ"] : letter ? [letter] : []).map((name) => ({ name, index })),
    );
    if (String(wanted.map(({ name }) => name)) !== String(this.maps.map(({ letter }) => letter))) {
      this.maps = wanted.map(({ name, index }) => new Heatmap(name, index));
      this.element.replaceChildren(...this.maps.map(({ element }) => element));
    }
    for (const map of this.maps) map.show(frame, first, last, box);
  }

  /** @param {Partners | null} partners */
  point(partners) {
    for (const map of this.maps) map.point(partners);
  }
}

class Heatmap {
  /** @param {string} letter @param {number} board */
  constructor(letter, board) {
    this.letter = letter;
    this.board = board;
    this.note = html("span");
    this.body = html("div", { class: "cells" });
    this.rowNames = html("div", { class: "rows" });
    this.times = html("div", { class: "times" });
    this.marker = html("div", { class: "marker", hidden: true });
    const caption = html("figcaption", {}, html("b", {}, letter), this.note);
    this.element = html(
      "figure",
      { "data-heatmap": NAMES[letter] },
      caption,
      this.times,
      this.rowNames,
      this.body,
    );
    this.shape = "";
    this.range = { first: 0, count: 1, rows: 1 };
    this.size = { width: 0, height: 0 };
    /** @type {HTMLElement[]} */
    this.cells = [];
    /** @type {HTMLCanvasElement | null} */
    this.canvas = null;
    /** What the canvas was painted for. @type {unknown[]} */
    this.painted = [];
    this.redraw = () => {};
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      requestAnimationFrame(() => this.redraw());
    }).observe(this.body);
  }

  /** @param {Frame} frame @param {number} from @param {number} to @param {{scale: number, family: string}} box */
  show(frame, from, to, box) {
    this.redraw = () => this.show(frame, from, to, box);
    // A frame in which no path survives has only its first board.
    const board = frame.scene.boards[this.board];
    const { first: start = 0, stop = 0 } = frame.scene.base.boards[this.board].sent;
    const isShort = stop - start <= MOST_CELL_COLUMNS;
    const first = isShort ? start : Math.min(stop - 1, Math.max(start, from));
    const count = (isShort ? stop : Math.max(first + 1, Math.min(stop, to + 1))) - first;
    this.range = { first, count, rows: frame.board.height };
    this.build(frame);
    setText(this.note, frame.scene.labels[this.letter === "ψ" ? "came_from" : "shaded"]);
    // Pixels stretch with the box, and a board's don't change during the steps of another.
    const moment = board === frame.step.board ? frame.step.moment : frame.step.board;
    const basis = [this.canvas, board, moment, first, count];
    if (this.canvas && basis.every((value, k) => value === this.painted[k])) return;
    this.painted = basis;
    const looks = Array.from({ length: count }, (_, k) => this.column(frame, board, first + k));
    if (this.canvas) this.paint(this.canvas, looks);
    else this.fill(frame, board, looks, box);
  }

  /** @param {Frame} frame */
  build({ scene }) {
    const { first, count, rows } = this.range;
    const hasCells = count <= MOST_CELL_COLUMNS && rows <= MOST_CELL_ROWS;
    const shape = `${hasCells && count} ${rows}`;
    if (this.shape !== shape) {
      this.shape = shape;
      this.canvas = hasCells ? null : html("canvas", { height: rows });
      this.cells = hasCells ? Array.from({ length: count * rows }, () => html("span")) : [];
      this.body.replaceChildren(...(this.canvas ? [this.canvas, this.marker] : this.cells));
      this.rowNames.replaceChildren(...(rows > MOST_CELL_ROWS ? [] : scene.colours.map(badge)));
      this.times.replaceChildren(
        ...Array.from({ length: hasCells ? count : 2 }, () => html("span")),
      );
      this.element.className = classes({ pixels: !hasCells });
      this.element.style.cssText = `--columns: ${count}; --rows: ${rows > MOST_CELL_ROWS ? UNNAMED_HEIGHT : rows}`;
    }
    const labels = [...this.times.children];
    const isCrowded = hasCells && count * String(first + count).length > 32;
    labels.forEach((label, k) => {
      const time = first + (hasCells ? k : k * (count - 1)) + 1;
      setText(label, !hasCells ? `t = ${time}` : isCrowded && k % 3 ? "" : String(time));
    });
  }

  /** The colour of each node at a time, as red, green, blue and opacity; null if it isn't known yet. @param {Frame} frame @param {Board | undefined} board @param {number} time */
  column({ step, scene }, board, time) {
    const layer = time - (board?.sent.origin ?? 0);
    const isThere = board && time < (board.sent.stop ?? 0) && layer >= 0;
    // A shade is a share of the column's total, which would give that away too soon.
    const isWhole = isThere && board.settledAt(layer, board.height - 1) <= step.moment;
    return Array.from({ length: this.range.rows }, (_, node) => {
      if (!isThere || !(isWhole || board.settledAt(layer, node) <= step.moment)) return null;
      if (this.letter === "ψ") return stateColour(scene.colours[board.pointer(layer, node)]?.[0]);
      const shade = isWhole ? Math.max(0, board.read(board.sent.shades, layer, node)) : 0;
      // Any stronger, and light text on it could not be read in the dark theme.
      return [BLUE[0], BLUE[1], BLUE[2], 20 + Math.round((138 * shade) / DARKEST_SHADE)];
    });
  }

  /** @param {HTMLCanvasElement} canvas @param {(number[] | null)[][]} looks */
  paint(canvas, looks) {
    const image = new ImageData(looks.length, this.range.rows);
    looks.forEach((column, k) => {
      column.forEach((colour, node) => {
        if (colour) image.data.set(colour, 4 * (node * looks.length + k));
      });
    });
    assign(canvas, "width", String(looks.length));
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** @param {Frame} frame @param {Board | undefined} board @param {(number[] | null)[][]} looks @param {{scale: number, family: string}} box */
  fill({ step, scene }, board, looks, box) {
    const { first, count, rows } = this.range;
    const places = this.cells.map((_, k) =>
      pair(first + (k % count) - (board?.sent.origin ?? 0), Math.floor(k / count)),
    );
    const sources = places.map((place) =>
      board && this.letter === "ψ" ? board.pointer(...place) : -1,
    );
    const room = this.size.width / box.scale / count - 2;
    const sizes = FONT_SIZES.filter((size) => size <= this.size.height / box.scale / rows);
    const fits = (/** @type {string[]} */ texts) => {
      const ems = widest(texts, BASE_FONT, box.family) / BASE_FONT;
      return sizes.find((size) => ems * size * 0.94 <= room);
    };
    const names = board?.rows ?? [];
    const spelt = (fits(names) ?? 0) > 10 ? names : names.map((_, k) => String(k + 1));
    const texts = places.map((place, k) =>
      this.letter === "ψ"
        ? (spelt[sources[k]] ?? "")
        : board && place[0] < board.count
          ? (board.node(place)?.value ?? "")
          : "",
    );
    // Every number whole, or none: a blank among numbers would pass for a missing value.
    const size = fits(texts);
    assign(this.body, "style", `font-size: ${(size ?? 13) / 15}em`);
    this.cells.forEach((cell, k) => {
      const [[layer, node], colour] = [places[k], looks[k % count][places[k][1]]];
      const ink =
        colour && scene.colours[sources[k]] ? `color: ${scene.colours[sources[k]][1]};` : "";
      const isOwn = board === step.board;
      const best = isOwn && layer >= step.traced && board.onPath(layer) === node;
      const current = isOwn && step.focus?.[0] === layer && step.focus[1] === node;
      setText(cell, colour && size ? texts[k] : "");
      assign(cell, "title", colour ? texts[k] : "");
      assign(cell, "class", classes({ best, current }));
      assign(
        cell,
        "style",
        colour ? `${ink}background: rgba(${colour.slice(0, 3)}, ${colour[3] / 255})` : "",
      );
    });
  }

  /** The time and the state under the pointer. @param {MouseEvent} event @returns {Place} */
  under({ clientX, clientY }) {
    const [{ left, top, width, height }, { first, count, rows }] = [
      this.body.getBoundingClientRect(),
      this.range,
    ];
    const index = (/** @type {number} */ share, /** @type {number} */ size) =>
      Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    return [first + index((clientX - left) / width, count), index((clientY - top) / height, rows)];
  }

  /** @param {Partners | null} partners */
  point(partners) {
    const { first, count, rows } = this.range;
    const places = (partners?.places ?? []).map(([layer, node]) => [
      layer + (partners?.shift ?? 0) - first,
      node,
    ]);
    const inside = places.filter(([k]) => k >= 0 && k < count);
    const lit = new Set(inside.map(([k, node]) => node * count + k));
    for (const [k, cell] of this.cells.entries()) cell.toggleAttribute("data-lit", lit.has(k));
    this.marker.hidden = inside.length !== 1;
    if (inside.length !== 1) return;
    const [[k, node]] = inside;
    this.marker.style.cssText = `left: ${(100 * k) / count}%; top: ${(100 * node) / rows}%; width: ${100 / count}%; height: ${100 / rows}%`;
  }
}

/** @type {Map<string | undefined, number[]>} */
const STATE_COLOURS = new Map([[undefined, [128, 128, 128, 25]]]);

/** @param {string | undefined} hex */
function stateColour(hex) {
  if (!STATE_COLOURS.has(hex)) {
    STATE_COLOURS.set(hex, [
      ...[1, 3, 5].map((k) => parseInt(hex?.slice(k, k + 2) ?? "", 16)),
      255,
    ]);
  }
  return /** @type {number[]} */ (STATE_COLOURS.get(hex));
}
