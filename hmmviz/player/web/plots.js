// Counts and measurements: each state's curve, and the data above the trellis. Python has worked
// out every place, from 0 to 400.

import { unpacked } from "./board.js";
import { assign, svg } from "./dom.js";

/** @import {Piece} from "./dom.js" */
/** @import {Layout} from "./layout.js" */
/** @import {Frame} from "./scene.js" */
/** @typedef {{xs: string[], ys: string[], ends: string[], isDiscrete: boolean, observedXs: string, observedYs: string}} Curves */

export const DATA_HEIGHT = 110;
const FINEST_PLACE = 400;
const [CURVES_WIDTH, FLOOR] = [300, 62];

/** @param {string} xs @param {number} k */
function xOf(xs, k) {
  return 6 + ((CURVES_WIDTH - 12) * unpacked(xs, k)) / FINEST_PLACE;
}

/** @param {string} ys @param {number} k */
function yOf(ys, k) {
  return FLOOR - ((FLOOR - 6) * unpacked(ys, k)) / FINEST_PLACE;
}

/** @param {Curves} curves @param {[string, string][]} colours */
export function drawCurves(curves, colours) {
  const lines = curves.xs.map((xs, state) => {
    const places = Array.from(xs, (_, k) => `${xOf(xs, k)} ${yOf(curves.ys[state], k)}`);
    const dots = curves.isDiscrete && `M${places.join("h0M")}h0`;
    return svg(
      "g",
      { stroke: colours[state][0] },
      svg("path", { d: `M${places.join("L")}`, "stroke-width": dots ? 0.8 : 2 }),
      dots && svg("path", { d: dots, "stroke-width": 3.5 }),
    );
  });
  const ends = curves.ends.map((text, k) =>
    svg("text", { x: k ? CURVES_WIDTH - 2 : 2, y: 75, "text-anchor": k ? "end" : "start" }, text),
  );
  return svg(
    "svg",
    { class: "curves", viewBox: `0 0 ${CURVES_WIDTH} 78`, fill: "currentColor", "font-size": 12 },
    svg("path", { d: `M0 ${FLOOR}H${CURVES_WIDTH}`, stroke: "currentColor", opacity: 0.4 }),
    svg("g", { fill: "none", "stroke-linecap": "round" }, ...lines),
    ...ends,
    svg("g", { stroke: "currentColor" }),
  );
}

/**
 * The curves, which stay while the mark on them moves.
 * @param {Curves} curves @param {[string, string][]} colours
 * @param {{index: number, state: number}} [point] An observation to mark on a state's curve.
 * @returns {Piece}
 */
export function markedCurves(curves, colours, point) {
  const mark = (/** @type {Element} */ picture) => {
    for (const [state, line] of [...picture.children[1].children].entries())
      assign(line, "stroke-opacity", point && point.state !== state ? "0.4" : "1");
    const marker = /** @type {Element} */ (picture.lastChild);
    if (!point || unpacked(curves.observedXs, point.index) < 0) return marker.replaceChildren();
    const cx = xOf(curves.observedXs, point.index);
    const cy = yOf(curves.observedYs, point.index * curves.xs.length + point.state);
    marker.replaceChildren(
      svg("path", { d: `M${cx} ${FLOOR + 4}V${cy}` }),
      svg("circle", { cx, cy, r: 4.5, fill: colours[point.state][0] }),
    );
  };
  const key = JSON.stringify([curves.xs, curves.ys, curves.ends]);
  return [`curves ${key}`, () => drawCurves(curves, colours), mark];
}

/** Each point takes its state's colour once that is known. @param {Frame} frame @param {Layout} layout @param {number} left @param {number[]} visible */
export function drawData({ board, step, scene, isPractice }, layout, left, visible) {
  const { data, first = 0 } = board.base.sent;
  const [top, height] = [layout.header - DATA_HEIGHT + 6, DATA_HEIGHT - 16];
  const certain = isPractice
    ? -1
    : unpacked(board.sent.pruning?.merged, board.prunedBy(step.moment));
  /** @type {Map<number, string>} */
  const dots = new Map();
  let [line, isBroken] = ["", true];
  for (const layer of visible) {
    const index = board.sent.origin + layer - first;
    const level = board.sent.layers[layer] ? -1 : unpacked(data?.levels, index);
    const place = `${(layout.x(layer) - left).toFixed(1)} ${top + height * (1 - level / FINEST_PLACE)}`;
    if (level >= 0) {
      const isSettled = board.settledAt(layer, board.height - 1) <= step.moment;
      const isTraced = layer >= step.traced || layer <= certain;
      const decoded = isSettled ? unpacked(board.sent.decoded, index) : -1;
      const state = board.sent.pruning && isTraced ? board.onPath(layer) : decoded;
      dots.set(state, `${dots.get(state) ?? ""}M${place}h0`);
      line += `${isBroken ? "M" : "L"}${place}`;
    }
    isBroken = level < 0;
  }
  const size = Math.max(2.5, Math.min(10, layout.pitch * 1.1));
  return svg(
    "g",
    { class: "data" },
    ...(data?.ends ?? []).map((text, k) =>
      svg("text", { x: layout.names, y: top + (k ? 0 : height), class: "time" }, text),
    ),
    svg("path", { d: line, class: "line" }),
    ...[...dots].map(([state, d]) =>
      svg("path", { d, color: scene.colours[state]?.[0] ?? "#868e96", "stroke-width": size }),
    ),
  );
}
