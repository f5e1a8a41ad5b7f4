// Counts and measurements: each state's curve, and the data above the trellis. Python has worked
// out every place, from 0 to 400.

import { unpacked } from "./board.js";
import { svg } from "./dom.js";

/** @import {Layout} from "./layout.js" */
/** @import {Frame} from "./scene.js" */
/** @typedef {{xs: string[], ys: string[], ends: string[], isDiscrete: boolean, observedXs: string, observedYs: string}} Curves */

export const DATA_HEIGHT = 110;
const FINEST_PLACE = 400;

/** @param {Curves} curves @param {[string, string][]} colours @param {{index: number, state: number}} [point] An observation to mark on a state's curve. */
export function drawCurves(curves, colours, point) {
  const [width, floor] = [300, 62];
  const x = (/** @type {string} */ xs, /** @type {number} */ k) =>
    6 + ((width - 12) * unpacked(xs, k)) / FINEST_PLACE;
  const y = (/** @type {string} */ ys, /** @type {number} */ k) =>
    floor - ((floor - 6) * unpacked(ys, k)) / FINEST_PLACE;
  const lines = curves.xs.map((xs, state) => {
    const places = Array.from(xs, (_, k) => `${x(xs, k)} ${y(curves.ys[state], k)}`);
    const look = {
      fill: "none",
      stroke: colours[state][0],
      opacity: point && point.state !== state && 0.4,
      "stroke-linecap": "round",
    };
    const dots = curves.isDiscrete && `M${places.join("h0M")}h0`;
    return svg(
      "g",
      look,
      svg("path", { d: `M${places.join("L")}`, "stroke-width": dots ? 0.8 : 2 }),
      dots && svg("path", { d: dots, "stroke-width": 3.5 }),
    );
  });
  const ends = curves.ends.map((text, k) =>
    svg("text", { x: k ? width - 2 : 2, y: 75, "text-anchor": k ? "end" : "start" }, text),
  );
  const axis = svg("path", { d: `M0 ${floor}H${width}`, stroke: "currentColor", opacity: 0.4 });
  const picture = svg(
    "svg",
    { class: "curves", viewBox: `0 0 ${width} 78`, fill: "currentColor", "font-size": 12 },
    axis,
    ...lines,
    ...ends,
  );
  if (point && unpacked(curves.observedXs, point.index) >= 0) {
    const cx = x(curves.observedXs, point.index);
    const cy = y(curves.observedYs, point.index * curves.xs.length + point.state);
    picture.append(
      svg("path", { d: `M${cx} ${floor + 4}V${cy}`, stroke: "currentColor" }),
      svg("circle", { cx, cy, r: 4.5, fill: colours[point.state][0], stroke: "currentColor" }),
    );
  }
  return picture;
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
