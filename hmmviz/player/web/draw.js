// One frame of the trellis as SVG. Only the layers in view are drawn, and each piece has a key
// made of all that its look depends on, so that a step rebuilds only what it changes.

import { classes, svg } from "./dom.js";
import { drawDots, ticks } from "./dots.js";
import { PORT_SPACING, layerAt, shortened, textWidth, stackedParts, widest } from "./layout.js";
import { NO_COLUMN, samePlace, unpacked } from "./board.js";
import { drawBeliefs } from "./beliefs.js";
import { drawData } from "./plots.js";

/** @import {Piece} from "./dom.js" */
/** @import {Board, BoardNode, Edge, Place, Term} from "./board.js" */
/** @import {Arithmetic, Frame} from "./scene.js" */
/** @import {Layout} from "./layout.js" */
/** @import {Partners} from "./partners.js" */
/** @typedef {{left: number, top: number, width: number, height: number}} Viewport */
/** @typedef {{x1: number, y1: number, x2: number, y2: number, bend?: [number, number]}} Segment */

const MOST_ROWS_WITH_ALL_EDGES = 8;
const NARROWEST_LABEL = 11;
const BACK_TO_FRONT = ["deleted", "pending", "faded", "sum", "tie", "keep", "best"];
const MARKS = /** @type {Record<string, string>} */ ({ keep: "✓", tie: "=", cut: "✕" });

/** The layers whose nodes are wholly in view. A number cut short would read as another. @param {Board} board @param {Layout} layout @param {Viewport} view */
export function visibleLayers(board, layout, view) {
  const half = layout.nodeWidth / 2 - 1;
  const [left, right] = [view.left + layout.names + half, view.left + view.width - half];
  const [from, to] = [left, right].map((x) => Math.round(layerAt(layout, x)));
  const layers = [];
  for (let k = Math.max(0, from); k <= Math.min(board.count - 1, to); k++) {
    if (layout.x(k) >= left && layout.x(k) <= right) layers.push(k);
  }
  return layers;
}

/**
 * What scrolls, and what stays in place over it, each from back to front.
 * @param {Frame} frame @param {Layout} layout @param {Viewport} view
 * @returns {{scrolled: Piece[], pinned: Piece[]}}
 */
export function drawFrame(frame, layout, view) {
  const { board, step } = frame;
  const visible = visibleLayers(board, layout, view);
  const first = Math.max(0, (visible[0] ?? 0) - 1);
  const last = Math.min(board.count - 1, (visible.at(-1) ?? 0) + 1);
  const here = `${first} ${last} ${step.wide}`;
  /** @type {Piece} */
  const others = [
    `others ${here} ${step.traced} ${step.phase === "done"}`,
    () => drawOtherPaths(frame, layout, first, last),
  ];
  /** @type {Piece[]} */
  const data = [
    [`data ${view.left} ${here} ${step.moment}`, () => drawData(frame, layout, view.left, visible)],
  ];
  return {
    scrolled: layout.isDots
      ? [[`dots ${here} ${step.moment}`, () => drawDots(frame, layout, first, last)], others]
      : board.sent.hasBars
        ? [[`bars ${here} ${step.moment}`, () => drawBeliefs(frame, layout, visible)]]
        : numberedPieces(frame, layout, view, [first, last], others),
    pinned: [
      [
        `header ${view.left} ${step.wide} ${layout.isDots || step.focus?.[0]}`,
        () => drawHeader(frame, layout, view, visible),
      ],
      [`rows ${view.top} ${view.left > 1}`, () => drawRowNames(frame, layout, view)],
      ...(board.base.sent.data ? data : []),
    ],
  };
}

/** @param {Frame} frame @param {Layout} layout @param {Viewport} view @param {number[]} range @param {Piece} others @returns {Piece[]} */
function numberedPieces(frame, layout, view, [first, last], others) {
  const { board, step } = frame;
  const work = step.arithmetic;
  const layers = Array.from({ length: last - first + 1 }, (_, k) => first + k);
  const visible = visibleLayers(board, layout, view);
  const isInView = (/** @type {Term} */ { place }) =>
    visible.includes(place[0]) && visible.includes(step.layer);
  const labelled = work?.terms.filter(isInView) ?? [];
  const inUse = `${work?.place} ${frame.question?.onEdges} ${step.wide}`;
  const judge = (/** @type {Element} */ group) => group.classList.toggle("judged", step.judged);
  /** @param {Term[]} terms @param {typeof drawTermLine} draw */
  const group = (terms, draw) =>
    svg("g", {}, ...terms.map((term) => draw(frame, layout, work, term)));
  const isWhole = (/** @type {number} */ layer) => visible.includes(layer);
  const isNear = (/** @type {number} */ row) =>
    Math.abs(layout.y(row) - view.top - view.height / 2) < view.height;
  return [
    ...layers
      .slice(1)
      .map((layer) => edgesInto(frame, layout, layer, isWhole(layer - 1) && isWhole(layer))),
    others,
    [`lines ${inUse}`, () => group(work?.terms ?? [], drawTermLine), judge],
    ...layers.flatMap((layer) =>
      board
        .nodes(layer)
        .flatMap((node, k) =>
          isNear(node.row) ? [nodePiece(frame, layout, node, [layer, k], isWhole(layer))] : [],
        ),
    ),
    [`labels ${inUse} ${labelled.length}`, () => group(labelled, drawTermLabel), judge],
  ];
}

/** The best path before an edit, the one that a beam lost and the true one, where they part from the path shown. @param {Frame} frame @param {Layout} layout @param {number} first @param {number} last */
function drawOtherPaths(frame, layout, first, last) {
  const { board, step } = frame;
  const { lost = "", truth = "" } = step.phase === "done" ? board.sent : {};
  const paths = { ghost: frame.ghost, lost, truth };
  const lines = Object.entries(paths).map(([name, path = ""]) => {
    const at = (/** @type {number} */ layer) => (layer === path.length ? 0 : unpacked(path, layer));
    let [d, drawnTo] = ["", -1];
    for (let layer = Math.max(first, step.traced) + 1; path && layer <= last; layer++) {
      if (at(layer - 1) < 0) continue;
      if (at(layer - 1) === board.onPath(layer - 1) && at(layer) === board.onPath(layer)) continue;
      const line = segment(frame, layout, [layer - 1, at(layer - 1)], [layer, at(layer)]);
      // Dashes begin afresh with each piece, so short pieces must join up.
      d += layout.isDots && drawnTo === layer - 1 ? `L${line.x2} ${line.y2}` : lineOf(line);
      drawnTo = layer;
    }
    return d && svg("path", { d, class: `edge ${name}` });
  });
  return svg("g", { class: classes({ far: layout.isDots }) }, ...lines);
}

/** @param {Frame} frame @param {Layout} layout @param {Partners} partners */
export function drawPartners(frame, layout, { places, edges }) {
  const [width, height] = [layout.nodeWidth + 8, layout.nodeHeight + 8];
  const rings = places.map(([layer, node]) => {
    const [x, y] = [
      layout.x(layer) - width / 2,
      layout.y(frame.board.rowOf(layer, node)) - height / 2,
    ];
    return `M${x} ${y}h${width}v${height}h${-width}z`;
  });
  const lines = edges.map(([from, to]) => lineOf(segment(frame, layout, from, to)));
  // From afar, hundreds of rings would bury the picture.
  const look = classes({ faint: layout.isDots && places.length > 1 });
  return [lines, look && lines.length ? [] : rings].map((parts) =>
    svg("path", { d: parts.join(""), class: look, "data-lit": parts.length > 0 }),
  );
}

/** @param {Segment} line */
function lineOf({ x1, y1, x2, y2, bend }) {
  return `M${x1} ${y1}${bend ? `L${bend}` : ""}L${x2} ${y2}`;
}

/** @param {Frame} frame @param {number} moment */
function reached(frame, moment) {
  return moment <= frame.step.moment;
}

/** @param {Frame} frame @param {Place} place */
function isBest({ board, step }, [layer, node]) {
  return layer >= step.traced && board.onPath(layer) === node;
}

/** @param {Frame} frame @param {Edge} edge @param {number} layer */
function isBestEdge(frame, edge, layer) {
  return isBest(frame, [layer - 1, edge.source]) && isBest(frame, [layer, edge.target]);
}

/** Fading would single out the answer to a back-trace question. @param {Frame} frame @param {{fade: number}} item */
function isFaded(frame, item) {
  return reached(frame, item.fade) && frame.question?.onEdges !== false;
}

/** @param {Frame} frame @param {Place} place */
function pick(frame, place) {
  return frame.question?.options.some((option) => samePlace(option, place)) ? place.join() : null;
}

/** @param {Frame} frame @param {Layout} layout @param {Place} from @param {Place} to @returns {Segment} */
function segment(frame, layout, from, to) {
  const half = layout.isDots ? 0 : (Math.sign(to[0] - from[0]) * layout.nodeWidth) / 2;
  return {
    x1: layout.x(from[0]) + half,
    y1: layout.y(frame.board.rowOf(...from)),
    x2: layout.x(to[0]) - half,
    y2: layout.y(frame.board.rowOf(...to)),
  };
}

/** @param {Segment} line @param {number} share @returns {[number, number]} */
function along({ x1, y1, x2, y2 }, share) {
  return [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
}

/** @param {Frame} frame @param {Layout} layout @param {number} layer @param {boolean} isWhole @returns {Piece} */
function edgesInto(frame, layout, layer, isWhole) {
  const [work, edges] = [frame.step.arithmetic, frame.board.edges(layer)];
  const crowded = frame.board.rows && layout.rows > MOST_ROWS_WITH_ALL_EDGES;
  const inUse = work?.terms.some((term) => Math.max(term.place[0], work.place[0]) === layer);
  const looks = edges.map((edge) => {
    const decided = reached(frame, edge.at);
    if (inUse && work?.place[1] === (work?.place[0] === layer ? edge.target : edge.source))
      return "";
    // A graph's distances are its data, so its deleted edges stay, faintly.
    if (decided && edge.fate === "cut") return edge.weight ? "deleted" : "";
    if (crowded && (!decided || edge.fate === "sum")) return "";
    if (isBestEdge(frame, edge, layer)) return "best";
    return !decided ? "pending" : isFaded(frame, edge) ? "faded" : edge.fate;
  });
  const draw = () => {
    const lines = edges.map((edge) => ported(frame, layout, edge, layer));
    const paths = BACK_TO_FRONT.map((look) => {
      const d = lines.map((line, k) => (looks[k] === look ? lineOf(line) : "")).join("");
      return d && svg("path", { d, class: `edge ${look}` });
    });
    const weights = edges.map(
      (edge, k) =>
        edge.weight &&
        isWhole &&
        (!inUse || (looks[k] !== "" && frame.board.namesIn(layer - 1).length === 1)) &&
        drawWeight(frame, layout, edge, lines[k], layer, looks[k]),
    );
    return svg("g", { class: classes({ aside: inUse }) }, ...paths, ...weights);
  };
  return [
    `edges ${layer} ${layout.x(layer - 1)} ${layout.x(layer)} ${inUse} ${isWhole} ${looks}`,
    draw,
  ];
}

/** An edge. Between crowded layers it bends at its distance, beside its source. @param {Frame} frame @param {Layout} layout @param {Edge} edge @param {number} layer @returns {Segment} */
function ported(frame, layout, { source, target }, layer) {
  const line = segment(frame, layout, [layer - 1, source], [layer, target]);
  const [before, here] = [layer - 1, layer].map((k) => frame.board.namesIn(k).length);
  if (!layout.ports || before === 1 || here === 1) return line;
  const { width, rows } = layout.ports;
  const columns = here > rows ? 2 : 1;
  const spacing = Math.min(1.4 * PORT_SPACING, (layout.rowHeight - 6) / rows) / columns;
  const x = line.x1 + 8 + width * (0.5 + (target % columns));
  return { ...line, bend: [x, line.y1 + (target - (here - 1) / 2) * spacing] };
}

/**
 * A distance sits near its source, where the edges have fanned out but not yet crossed.
 * @param {Frame} frame @param {Layout} layout @param {Edge} edge @param {Segment} line @param {number} layer @param {string} look
 */
function drawWeight(frame, layout, edge, line, layer, look) {
  const [before, here] = [layer - 1, layer].map((k) => frame.board.namesIn(k).length);
  const clear = (textWidth(edge.weight, 13, layout.family) / 2 + 4) / (line.x2 - line.x1);
  const share =
    here === 1 ? 0.35 : before === 1 ? 0.65 : Math.min(0.3, 1 / (Math.max(before, here) + 0.6));
  const [x, y] = line.bend ?? along(line, Math.max(share, clear));
  const faded = look === "faded" || look === "deleted";
  return svg(
    "text",
    { x, y, class: classes({ weight: true, faded, small: line.bend }) },
    edge.weight,
  );
}

/** @param {Frame} frame @param {Term} term */
function termAttributes(frame, term) {
  return {
    class: `term ${frame.question?.onEdges ? "open" : term.fate}`,
    "data-pick": frame.question?.onEdges ? pick(frame, term.place) : null,
  };
}

/** @param {Frame} frame @param {Layout} layout @param {Arithmetic | null} work @param {Term} term */
function drawTermLine(frame, layout, work, term) {
  const { bend: _, ...line } = segment(
    frame,
    layout,
    term.place,
    /** @type {Arithmetic} */ (work).place,
  );
  const target = frame.question && svg("line", { ...line, class: "target" });
  return svg("g", termAttributes(frame, term), target, svg("line", line));
}

/** @type {typeof drawTermLine} */
function drawTermLabel(frame, layout, work, term) {
  const line = segment(frame, layout, term.place, /** @type {Arithmetic} */ (work).place);
  const factors = layout.showFactors ? term.factors : "";
  const value = frame.question?.onEdges && term.factors ? "?" : term.value;
  const width =
    12 + Math.max(textWidth(value, 14, layout.family), textWidth(factors, 12, layout.family));
  const height = factors ? 36 : 20;
  const gap = Math.abs(line.x2 - line.x1);
  const [x, y] = along(line, Math.min(0.5, Math.max(0.3, (width / 2 + 9) / gap)));
  const mark = !frame.question?.onEdges && MARKS[term.fate];
  return svg(
    "g",
    termAttributes(frame, term),
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    factors && svg("text", { x, y: y - 8, class: "factors" }, factors),
    svg("text", { x, y: y + (factors ? 8 : 0), class: "product" }, value),
    mark && svg("circle", { cx: x + width / 2 + 6, cy: y, r: 7.5, class: "mark" }),
    mark && svg("text", { x: x + width / 2 + 6, y, class: "mark" }, mark),
  );
}

/** @param {Frame} frame @param {Layout} layout @param {BoardNode} node @param {Place} place @param {boolean} isWhole @returns {Piece} */
function nodePiece(frame, layout, node, place, isWhole) {
  const [x, y] = [layout.x(place[0]), layout.y(node.row)];
  const { nodeWidth: width, nodeHeight: height, family } = layout;
  const known = reached(frame, node.at);
  const [dead, dropped, faded] = [
    known && node.dead,
    reached(frame, node.drop),
    isFaded(frame, node),
  ];
  const focus = samePlace(frame.step.focus, place);
  const look = classes({
    node: true,
    known,
    dead,
    dropped,
    faded,
    best: isBest(frame, place),
  });
  const source = frame.board.rows && node.state !== undefined ? frame.board.pointer(...place) : -1;
  const pointer = source >= 0 && `ψ = ${source + 1}`;
  const note = dropped ? `✂ ${frame.scene.labels.dropped}` : known && !frame.question && pointer;
  const draw = () => {
    const box = { x: x - width / 2, y: y - height / 2, width, height, rx: 8 };
    const ring = { x: box.x - 4, y: box.y - 4, width: width + 8, height: height + 8, rx: 11 };
    const state = known && !(dead || dropped || faded) ? node.state : undefined;
    const named = !frame.board.rows;
    return svg(
      "g",
      { class: look, "data-node": place.join(), "data-pick": pick(frame, place) },
      named && svg("title", {}, node.name),
      focus && svg("rect", { ...ring, class: "ring" }),
      svg("rect", {
        ...box,
        class: "box",
        color: state === undefined ? null : frame.scene.colours[state][0],
      }),
      named &&
        isWhole &&
        svg(
          "text",
          { x, y: known ? y - 9 : y, class: "name" },
          shortened(node.name, width - 8, 14, family),
        ),
      known && isWhole && drawValue(node.value, x, named ? y + 9 : y, layout),
      isWhole &&
        layout.rowHeight >= height + 20 &&
        note &&
        svg("text", { x, y: y + height / 2 + 12, class: "note" }, note),
    );
  };
  return [`${place} ${x} ${look} ${focus} ${isWhole} ${note} ${pick(frame, place)}`, draw];
}

/** @param {Frame} frame @param {Layout} layout @param {Viewport} view @param {number[]} visible */
function drawHeader(frame, layout, view, visible) {
  const { board, step, scene } = frame;
  const isTight =
    layout.isDots ||
    textWidth(board.heading(visible.at(-1) ?? 0).title, 13, layout.family) > layout.pitch;
  const timed = isTight ? ticks(frame, layout, visible) : new Set(visible);
  const labels =
    layout.pitch < NARROWEST_LABEL ? [] : visible.map((layer) => board.heading(layer).label);
  const size = layout.isDots ? 13 : 16;
  const hasLabels =
    labels.length > 0 &&
    (!layout.isDots ||
      widest(labels.slice(0, -1), size, layout.family) <=
        Math.max(layout.pitch - 2, 3 * layout.pitch - 60));
  const titles = visible
    .filter((layer) => hasLabels || timed.has(layer))
    .map((layer) => {
      const { title, label, time } = board.heading(layer);
      const [x, canObserve] = [
        layout.x(layer) - view.left,
        frame.canObserve && hasLabels && time !== undefined,
      ];
      const isGap =
        Boolean(board.rows) && time !== undefined && board.emittedIn(layer) === NO_COLUMN;
      const reach = textWidth(title, 13, layout.family) / 2;
      const hasTime = timed.has(layer) && x - reach > layout.names - 4 && x + reach < view.width;
      const width = Math.min(
        layout.pitch - 2,
        Math.max(layout.nodeWidth, textWidth(label, size, layout.family) + 12),
      );
      return svg(
        "g",
        {
          class: classes({
            heading: true,
            gap: isGap,
            current: !layout.isDots && step.focus?.[0] === layer,
          }),
          "data-observation": canObserve ? layer : null,
        },
        svg("title", {}, canObserve ? `${label}\n${scene.labels.change}` : label),
        hasLabels &&
          (canObserve || isGap) &&
          svg("rect", { x: x - width / 2, y: 21, width, height: 22, rx: 5 }),
        hasTime && svg("text", { x, y: 12, class: "time" }, title),
        hasLabels &&
          svg(
            "text",
            { x, y: 32, class: classes({ symbol: true, small: layout.isDots }) },
            shortened(label, layout.pitch - 2, size, layout.family),
          ),
      );
    });
  const paper = svg("rect", { class: "paper", width: view.width, height: layout.header - 2 });
  return svg("g", {}, paper, ...titles);
}

/** The names stay in place while the trellis scrolls. @param {Frame} frame @param {Layout} layout @param {Viewport} view */
function drawRowNames(frame, layout, view) {
  const every = Math.ceil(20 / layout.rowHeight);
  const rows = (frame.board.rows ?? []).map((name, row) => {
    if (row % every) return null;
    const y = layout.y(row) - view.top;
    const [fill, ink] = frame.scene.colours[row];
    return (
      y > layout.header &&
      svg(
        "g",
        {},
        svg("title", {}, name),
        svg("circle", { cx: 16, cy: y, r: 11, fill }),
        svg("text", { x: 16, y, class: "number", color: ink }, String(row + 1)),
        svg(
          "text",
          { x: 33, y, class: "row" },
          shortened(layout.rowNames[row], layout.names - 40, 15, layout.family),
        ),
      )
    );
  });
  const rule = view.left > 1 && rows.length > 0;
  return svg(
    "g",
    {},
    svg("rect", { class: "paper", width: layout.names, height: view.height }),
    rule &&
      svg("line", { class: "edge pending", x1: layout.names, x2: layout.names, y2: view.height }),
    ...rows,
  );
}

/** A long number takes two lines, so that more columns fit. @param {string} value @param {number} x @param {number} y @param {Layout} layout */
function drawValue(value, x, y, { isStacked, nodeWidth, family }) {
  const parts = isStacked ? stackedParts(value) : [value];
  const lines = parts.map((part, k) => svg("tspan", { x, y: y + 16 * k - 8 }, part));
  // A drag keeps the nodes' size, and may bring longer numbers.
  const excess = Math.max(...parts.map((part) => textWidth(part, 15, family))) / (nodeWidth - 8);
  const style = excess > 1 && `font-size: ${15 / excess}px`;
  return svg("text", { x, y, class: "value", style }, ...(parts.length > 1 ? lines : parts));
}
