// Where the nodes of a board go. Units are pixels at the ordinary type size.

/** @import {Board, Grid} from "./board.js" */
/** @import {Scene, Step} from "./scene.js" */

export const BASE_FONT = 15;
const NARROWEST_GAP = 38;
const WIDEST_GAP = 260;
const LONGEST_NAME = 110;
const LABEL_ROOM = 36;
export const MARGIN = 10;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {number} size @param {string} family */
export function textWidth(text, size, family) {
  ruler.font = `600 ${size}px ${family}`;
  return ruler.measureText(text).width;
}

/** @param {string} text @param {number} room @param {number} size @param {string} family */
export function shortened(text, room, size, family) {
  if (textWidth(text, size, family) <= room) return text;
  const chars = [...text].slice(0, 40);
  while (chars.length > 1 && textWidth(`${chars.join("")}…`, size, family) > room) chars.pop();
  return `${chars.join("")}…`;
}

/** @param {string[]} texts @param {number} size @param {string} family */
function widest(texts, size, family) {
  const longest = [...new Set(texts)].sort((a, b) => b.length - a.length).slice(0, 60);
  return Math.max(0, ...longest.map((text) => textWidth(text, size, family)));
}

/** The sizes that hold for a whole board. @param {Scene} scene @param {Board} board @param {string} family */
export function measure(scene, board, family) {
  const { layers, height, lines } = board.sent;
  /** @param {Grid[]} grids @param {number} size */
  const widthOf = (grids, size) => {
    const items = new Set(grids.flatMap(({ items }) => items));
    return widest(
      [...items].map((item) => scene.sent.texts[item]),
      size,
      family,
    );
  };
  const allNames = [...(board.rows ?? layers.flatMap((layer) => layer.names ?? []))];
  const names = Math.min(LONGEST_NAME, widest(allNames, 15, family));
  const values = widthOf(
    lines.map(({ values }) => values),
    15,
  );
  // γ's board shows the terms of the others.
  const summed = scene.boards.slice(0, board.index + 1).flatMap(({ sent }) => sent.lines);
  const sign = textWidth(scene.sent.times, 12, family);
  const factors = summed.map(({ inside }) =>
    inside.reduce((sum, { texts }) => sum + sign + widthOf([texts], 12), -sign),
  );
  return {
    family,
    rows: height,
    header: board.heading(1 % board.count).title ? 46 : 6,
    names: board.rows ? names + 42 : 0,
    nodeWidth: Math.max(board.rows ? 56 : Math.max(30, names) + 14, values + 14),
    nodeHeight: board.rows ? 28 : 42,
    valueWidth:
      widthOf(
        summed.map(({ terms }) => terms),
        14,
      ) + 12,
    factorsWidth: Math.max(...factors) + 12,
    weighted: !board.rows,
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
 * Columns share the width if they can. If not, only the gaps in use are wide enough for labels,
 * so that as much as possible of the surviving paths stays in view.
 * @param {Board} board @param {Step} step @param {Sizes} sizes
 * @param {number} width @param {number} height
 */
export function arrange(board, step, sizes, width, height) {
  const { nodeWidth, nodeHeight, names, header, rows } = sizes;
  const rowHeight = Math.min(150, Math.max(nodeHeight + 8, (height - header - 10) / rows));
  const gaps = board.count - 1;
  const beside = width - names - 2 * MARGIN;
  const spare = beside - (gaps + 1) * nodeWidth;
  const wide = step.wide.filter((layer) => layer >= 1 && layer <= gaps);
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
  const gap = Math.max(sizes.weighted ? 92 : NARROWEST_GAP, Math.min(even, shared));
  const extra = Math.max(0, wideGap - gap);
  const span = (gaps + 1) * nodeWidth + gaps * gap + wide.length * extra;
  const left = names + MARGIN + Math.max(0, (beside - span) / 2);
  const top = header + Math.max(0, (height - header - rows * rowHeight) / 2);
  return {
    ...sizes,
    rowHeight,
    showFactors,
    pitch: nodeWidth + gap,
    width: left + span + MARGIN,
    height: top + rows * rowHeight,
    /** The centre of a layer. @param {number} layer */
    x: (layer) =>
      left +
      nodeWidth / 2 +
      layer * (nodeWidth + gap) +
      extra * wide.filter((w) => w <= layer).length,
    /** The centre of a row. @param {number} row */
    y: (row) => top + (row + 0.5) * rowHeight,
  };
}
