// The trellis from afar: survivors as lines, or beliefs as bars. A few paths hold them all.

import { DARKEST_SHADE, unpacked } from "./board.js";
import { filledIn, svg } from "./dom.js";
import { stackedParts, textWidth, widest } from "./layout.js";

/** @import {Layout} from "./layout.js" */
/** @import {Frame} from "./scene.js" */

const SMALLEST_DOT = 3;
const MOST_FADED_LINES = 8000;
const TICK_ROOM = 70;
const [NUMBER_ROOM, SMALLEST_TYPE, TALLEST_BAR] = [46, 9, 0.85];

/** @param {Frame} frame @param {Layout} layout @param {number} first @param {number} last */
export function drawDots(frame, layout, first, last) {
  const group = (frame.board.sent.pruning ? drawSurvivors : drawBars)(frame, layout, first, last);
  if (layout.pitch >= NUMBER_ROOM && layout.rowHeight >= NUMBER_ROOM && !frame.board.sent.hasBars)
    group.append(...smallNumbers(frame, layout, first, last));
  return group;
}

/** A homework's trellis can be too long for boxes, and still have room for numbers. @type {(frame: Frame, layout: Layout, first: number, last: number) => Element[]} */
function smallNumbers({ board, step }, layout, first, last) {
  const layers = Array.from({ length: last - first + 1 }, (_, k) => first + k);
  const nodes = layers.flatMap((layer) => board.nodes(layer).map((node) => ({ ...node, layer })));
  const width = widest(
    nodes.flatMap(({ value }) => stackedParts(value)),
    12,
    layout.family,
  );
  const size = Math.min(13, (12 * (layout.pitch - 3)) / width);
  const below = board.sent.pruning ? layout.nodeWidth / 2 : (TALLEST_BAR * layout.rowHeight) / 2;
  return nodes
    .filter(({ at }) => at <= step.moment && size >= SMALLEST_TYPE)
    .flatMap(({ value, layer, row }) => {
      const parts = stackedParts(value);
      // Under a dot, or at the foot of a bar.
      const y = layout.y(row) + below + (board.sent.pruning ? size : -size * (parts.length - 0.3));
      return parts.map((part, k) =>
        svg(
          "text",
          { class: "small", x: layout.x(layer), y: y + k * size, style: `font-size: ${size}px` },
          part,
        ),
      );
    });
}

/** @type {(frame: Frame, layout: Layout, first: number, last: number) => Element} */
function drawSurvivors({ board, step, scene, isPractice }, layout, first, last) {
  const { pruning, shades, dropped } = board.sent;
  const pruned = board.prunedBy(step.moment);
  const certain = isPractice ? -1 : unpacked(pruning?.merged, pruned);
  const skipsFaded = (last - first) * board.height > MOST_FADED_LINES;
  /** @type {Record<string, string[]>[]} */
  const [lines, dots] = [
    { faded: [], keep: [], best: [] },
    { pending: [], faded: [], keep: [], best: [] },
  ];
  const point = (/** @type {number} */ layer, /** @type {number} */ node) =>
    `${layout.x(layer).toFixed(1)} ${Math.round(layout.y(board.rowOf(layer, node)))}`;
  const hasDots = layout.nodeWidth >= SMALLEST_DOT;
  for (let layer = first; layer <= last; layer++) {
    const count = board.namesIn(layer).length;
    const isWhole = board.settledAt(layer, count - 1) <= step.moment;
    for (let node = 0; node < count; node++) {
      if (!isWhole && board.settledAt(layer, node) > step.moment) {
        if (hasDots) dots.pending.push(`M${point(layer, node)}h0`);
        continue;
      }
      const fades = board.read(pruning?.fades, layer, node);
      const isGone =
        board.read(shades, layer, node) < 0 ||
        (fades >= 0 && fades <= pruned) ||
        (layer <= pruned && board.read(dropped, layer, node) > 0);
      const isBest =
        layer >= step.traced
          ? board.onPath(layer) === node
          : layer <= certain && !isGone && !board.isPrior(layer);
      const look = isBest ? "best" : isGone ? "faded" : "keep";
      if (look === "faded" && skipsFaded) continue;
      const source = layer ? board.pointer(layer, node) : -1;
      if (hasDots) dots[look].push(`M${point(layer, node)}h0`);
      if (source >= 0) lines[look].push(`M${point(layer - 1, source)}L${point(layer, node)}`);
    }
  }
  const paths = (/** @type {Record<string, string[]>} */ groups, /** @type {string} */ kind) =>
    Object.entries(groups).map(
      ([look, parts]) =>
        parts.length > 0 && svg("path", { class: `${kind} ${look}`, d: parts.join("") }),
    );
  const style = `--dot: ${layout.nodeWidth}px; --thread: ${Math.min(2.2, 0.7 + layout.pitch / 8)}px`;
  const group = svg("g", { class: "far", style }, ...paths(lines, "thread"), ...paths(dots, "dot"));
  if (certain >= 0 && step.traced > board.count && board.rows) {
    const [x, y] = [layout.x(certain), layout.height - 12];
    const text = filledIn(scene.labels.certain, { time: board.sent.origin + certain + 1 });
    const isCramped = x - layout.x(first) < textWidth(text, 13, layout.family) + 8;
    group.append(
      svg("line", { class: "certain", x1: x, x2: x, y1: layout.header, y2: y + 8 }),
      svg(
        "text",
        { class: `certain ${isCramped ? "after" : ""}`, x: x + (isCramped ? 6 : -6), y },
        text,
      ),
    );
  }
  return group;
}

/** @type {(frame: Frame, layout: Layout, first: number, last: number) => Element} */
function drawBars({ board, step, scene }, layout, first, last) {
  const [tallest, half] = [
    TALLEST_BAR * layout.rowHeight,
    layout.pitch * (layout.pitch > 6 ? 0.4 : 0.5),
  ];
  const rows = scene.colours.map(([fill], node) => {
    const floor = layout.y(node) + tallest / 2;
    const parts = [
      `M${layout.x(first) - half} ${floor}H${layout.x(last) + half}v1H${layout.x(first) - half}z`,
    ];
    for (let layer = first; layer <= last; layer++) {
      const isKnown =
        !board.sent.layers[layer] && board.settledAt(layer, board.height - 1) <= step.moment;
      const size = isKnown ? board.read(board.sent.shades, layer, node) / DARKEST_SHADE : 0;
      const x = (layout.x(layer) - half).toFixed(2);
      if (size > 0)
        parts.push(
          `M${x} ${floor}v${-Math.round(size * tallest)}h${(2 * half).toFixed(2)}V${floor}z`,
        );
    }
    return svg("path", { fill, d: parts.join("") });
  });
  return svg("g", { class: "far" }, ...rows);
}

/** The layers that get a time above them. @param {Frame} frame @param {Layout} layout @param {number[]} visible */
export function ticks({ board }, layout, visible) {
  const title = board.heading(visible[visible.length >> 1] ?? 0).title;
  const least = Math.max(TICK_ROOM, textWidth(title, 13, layout.family) + 16) / layout.pitch;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const every = [1, 2, 5, 10].map((k) => k * power).find((size) => size >= least) ?? 1;
  return new Set(visible.filter((layer) => (board.sent.origin + layer + 1) % every === 0));
}
