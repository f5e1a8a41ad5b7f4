// Where the nodes of a board go. Units are pixels at the ordinary type size.

import { DATA_HEIGHT } from "./plots.js";

/** @import {Board, Grid} from "./board.js" */
/** @import {Scene, Step} from "./scene.js" */

export const BASE_FONT = 15;
export const MARGIN = 10;
const [NARROWEST_GAP, NARROWEST_WEIGHTED_GAP, WIDEST_GAP] = [22, 92, 260];
const LABEL_ROOM = 36;
const SHARE_FOR_NAMES = 0.27;
const MOST_ROWS_STACKED = 8;
const MOST_ROWS_WITH_PLAIN_WEIGHTS = 4;
export const PORT_SPACING = 13;

let rulerFont = "";
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {number} size @param {string} family */
export function textWidth(text, size, family) {
  const font = `600 ${size}px ${family}`;
  if (font !== rulerFont) ruler.font = font; // which is slow to set
  rulerFont = font;
  return ruler.measureText(text).width;
}

/** @param {string} text @param {number} room @param {number} size @param {string} family */
export function shortened(text, room, size, family) {
  if (textWidth(text, size, family) <= room) return text;
  const chars = [...text].slice(0, 40);
  const cut = () => `${chars.slice(0, -2).join("")}…${[...text].slice(-2).join("")}`;
  while (chars.length > 3 && textWidth(cut(), size, family) > room) chars.pop();
  return chars.length > 3 ? cut() : `${chars[0]}…`;
}

/** @param {string[]} texts @param {number} size @param {string} family */
export function widest(texts, size, family) {
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
  const candidates = [...new Set(texts.filter((text) => text.length >= 0.6 * longest))];
  candidates.sort((a, b) => b.length - a.length);
  return Math.max(0, ...candidates.slice(0, 30).map((text) => textWidth(text, size, family)));
}

/** A number's mantissa, and its power of ten if it has one. @param {string} text */
export function stackedParts(text) {
  return text.split(/(?=×10)/);
}

/** The sizes that hold for a whole board. @param {Scene} scene @param {Board} board @param {string} family @param {number} room */
export function measure(scene, board, family, room) {
  const { layers, height, lines, brief = [] } = board.sent;
  const texts = (/** @type {Grid[]} */ grids) =>
    grids.flatMap(({ items }) => items.map((item) => scene.sent.texts[item]));
  const whole = board.rows ?? Object.values(layers).flatMap((layer) => layer.names);
  const rowNames = board.rows && widest(whole, 15, family) > SHARE_FOR_NAMES * room ? brief : whole;
  const names = Math.min(SHARE_FOR_NAMES * room, widest(rowNames, 15, family));
  const values = texts(lines.map(({ values }) => values));
  const isStacked =
    Boolean(board.rows) &&
    !board.sent.hasBars &&
    height <= MOST_ROWS_STACKED &&
    values.some((text) => text.includes("×"));
  const valueWidth = Math.min(
    board.sent.hasBars ? 70 : Infinity,
    widest(isStacked ? values.flatMap(stackedParts) : values, 15, family),
  );
  // γ's board shows the terms of the others.
  const sums = scene.boards
    .slice(0, board.index + 1)
    .flatMap(({ sent }) => sent.lines.flatMap((each) => each.arithmetic ?? []));
  const sign = textWidth(scene.sent.times, 12, family);
  const factors = sums
    .slice(0, 8)
    .map(({ inside }) =>
      inside.reduce((sum, factor) => sum + sign + widest(texts([factor.texts]), 12, family), -sign),
    );
  const hasPorts = !board.rows && height > MOST_ROWS_WITH_PLAIN_WEIGHTS;
  const weights = hasPorts ? sums.map(({ inside }) => inside[1].texts) : [];
  const portWidth = widest(texts(weights), 12, family) + 8;
  const portRows = height > 5 ? Math.ceil(height / 2) : height;
  // Where there is room, leave some for the longer numbers that a drag brings.
  const roomy = Math.max(52, Math.min(84, (0.5 * room) / board.count));
  const nodeHeight = board.rows && !isStacked ? 28 : board.rows ? 38 : 42;
  return {
    family,
    rowNames,
    isStacked,
    rows: height,
    header: (board.heading(1 % board.count).title ? 46 : 6) + (board.sent.data ? DATA_HEIGHT : 0),
    names: board.rows ? names + 42 : 0,
    nodeWidth: Math.max(
      board.rows ? roomy : Math.max(30, Math.min(110, names)) + 14,
      valueWidth + 12,
    ),
    nodeHeight,
    leastRowHeight: Math.max(
      nodeHeight + (board.sent.hasBars ? 24 : 8),
      hasPorts ? portRows * PORT_SPACING + 6 : 0,
    ),
    leastGap: board.rows ? NARROWEST_GAP : NARROWEST_WEIGHTED_GAP + (hasPorts ? portWidth : 0),
    valueWidth: widest(texts(sums.map(({ terms }) => terms)), 14, family) + 12,
    factorsWidth: Math.max(0, ...factors) + 12,
    /** Between crowded layers, a node's distances stand in rows beside it, each on its own edge. */
    ports: hasPorts ? { width: portWidth, rows: portRows } : null,
  };
}

/** @typedef {ReturnType<typeof measure>} Sizes */
/** @typedef {ReturnType<typeof arrange>} Layout */

/** The width that shows a step's edges with the nodes at both ends. @param {Step} step @param {Sizes} sizes */
export function leastWidth(step, { names, nodeWidth, valueWidth }) {
  const gaps = Math.max(1, step.wide.length);
  return names + 2 * MARGIN + nodeWidth + gaps * (nodeWidth + valueWidth + LABEL_ROOM);
}

/**
 * Nodes with their numbers. Columns share the width if they can. If not, only the gaps in use are
 * wide enough for labels, so that as much as possible of the surviving paths stays in view.
 * @param {Board} board @param {number[]} wideLayers @param {Sizes} sizes
 * @param {number} width @param {number} height
 */
export function arrange(board, wideLayers, sizes, width, height, leastPitch = 0) {
  const { nodeWidth, names, header, rows } = sizes;
  const rowHeight = Math.min(
    board.sent.hasBars ? 240 : 150,
    Math.max(sizes.leastRowHeight, (height - header - 10) / rows),
  );
  const gaps = board.count - 1;
  const beside = width - names - 2 * MARGIN;
  const spare = beside - (gaps + 1) * nodeWidth;
  const wide = wideLayers.filter((layer) => layer >= 1 && layer <= gaps);
  const roomInView = (beside - (wide.length + 1) * nodeWidth) / Math.max(1, wide.length);
  const showFactors =
    rowHeight >= 76 && sizes.factorsWidth + LABEL_ROOM <= Math.min(190, roomInView);
  const labelWidth = Math.max(sizes.valueWidth, showFactors ? sizes.factorsWidth : 0);
  const even = Math.min(WIDEST_GAP, spare / Math.max(1, gaps));
  const wideGap = Math.max(
    even,
    labelWidth + Math.max(LABEL_ROOM, Math.min(52, roomInView - labelWidth)),
  );
  const shared = (spare - wide.length * wideGap) / Math.max(1, gaps - wide.length);
  const gap = Math.max(sizes.leastGap, leastPitch - nodeWidth, Math.min(even, shared));
  const extra = Math.max(0, wideGap - gap);
  const span = (gaps + 1) * nodeWidth + gaps * gap + wide.length * extra;
  const left = names + MARGIN + Math.max(0, (beside - span) / 2) + nodeWidth / 2;
  const top = header + Math.max(0, (height - header - rows * rowHeight) / 2);
  return {
    ...sizes,
    isDots: false,
    rowHeight,
    showFactors,
    pitch: nodeWidth + gap,
    width: left + span - nodeWidth / 2 + MARGIN,
    height: top + rows * rowHeight,
    /** The centre of a layer. @param {number} layer */
    x: (layer) => left + layer * (nodeWidth + gap) + extra * wide.filter((w) => w <= layer).length,
    /** The centre of a row. @param {number} row */
    y: (row) => top + (row + 0.5) * rowHeight,
  };
}

/** Dots and lines, with every row in view. @param {Board} board @param {Sizes} sizes @param {number} pitch @param {number} height @returns {Layout} */
export function arrangeDots(board, sizes, pitch, height) {
  const rowHeight = Math.min(190, (height - sizes.header - 24) / sizes.rows);
  const top = sizes.header + (height - 14 - sizes.header - sizes.rows * rowHeight) / 2;
  const size = Math.min(22, 0.45 * pitch, 0.7 * rowHeight);
  return {
    ...sizes,
    isDots: true,
    nodeWidth: size,
    nodeHeight: size,
    rowHeight,
    showFactors: false,
    pitch,
    width: sizes.names + 2 * MARGIN + board.count * pitch,
    height,
    x: (layer) => sizes.names + MARGIN + (layer + 0.5) * pitch,
    y: (row) => top + (row + 0.5) * rowHeight,
  };
}

/** The layer at an x, with a fraction. @param {Layout} layout @param {number} x */
export function layerAt(layout, x) {
  const rough = (x - layout.x(0)) / layout.pitch;
  // A wide gap pushes the later layers along.
  const near = [0, 1, 2, 3, 4, 5].map((back) => Math.round(rough) - back);
  const layer = near.reduce((a, b) =>
    Math.abs(layout.x(b) - x) < Math.abs(layout.x(a) - x) ? b : a,
  );
  return layer + Math.max(-0.49, Math.min(0.49, (x - layout.x(layer)) / layout.pitch));
}
