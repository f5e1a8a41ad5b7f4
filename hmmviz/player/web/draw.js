// One frame of the trellis as SVG. Only the layers in view are drawn, and each piece has a key
// made of all that its look depends on, so that a step rebuilds only what it changes.

import { classes, svg } from "./dom.js";
import { shortened, textWidth } from "./layout.js";
import { samePlace } from "./board.js";

/** @import {Piece} from "./dom.js" */
/** @import {BoardNode, Edge, Place, Term} from "./board.js" */
/** @import {Arithmetic, Frame} from "./scene.js" */
/** @import {Layout} from "./layout.js" */
/** @typedef {{left: number, top: number, width: number, height: number}} Viewport */
/** @typedef {{x1: number, y1: number, x2: number, y2: number}} Segment */

const MOST_ROWS_WITH_ALL_EDGES = 8;
const BACK_TO_FRONT = ["pending", "faded", "sum", "tie", "keep", "best"];
const MARKS = /** @type {Record<string, string>} */ ({ keep: "✓", tie: "=", cut: "✕" });

/**
 * What scrolls, and what stays in place over it, each from back to front.
 * @param {Frame} frame @param {Layout} layout @param {Viewport} view
 * @returns {{scrolled: Piece[], pinned: Piece[]}}
 */
export function drawFrame(frame, layout, view) {
  const { board, step } = frame;
  const work = step.arithmetic;
  const layers = [...Array(board.count).keys()];
  const [left, right] = [view.left + layout.names, view.left + view.width];
  const visible = layers.filter(
    (k) => layout.x(k) + layout.nodeWidth > left && layout.x(k) - layout.nodeWidth < right,
  );
  const gaps = layers.filter((k) => k > 0 && layout.x(k) > left && layout.x(k - 1) < right);
  const inUse = `${work?.place} ${frame.question?.onEdges} ${step.wide}`;
  const judge = (/** @type {Element} */ group) => group.classList.toggle("judged", step.judged);
  /** @param {typeof drawTermLine} draw */
  const terms = (draw) =>
    svg("g", {}, ...(work?.terms ?? []).map((term) => draw(frame, layout, work, term)));
  return {
    scrolled: [
      ...gaps.map((layer) => edgesInto(frame, layout, layer)),
      [`lines ${inUse}`, () => terms(drawTermLine), judge],
      ...visible.flatMap((layer) =>
        board.nodes(layer).map((node, k) => nodePiece(frame, layout, node, [layer, k])),
      ),
      [`labels ${inUse}`, () => terms(drawTermLabel), judge],
    ],
    pinned: [
      [
        `header ${view.left} ${step.wide} ${step.focus?.[0]}`,
        () => drawHeader(frame, layout, view, visible),
      ],
      [`rows ${view.top} ${view.left > 1}`, () => drawRowNames(frame, layout, view)],
    ],
  };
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
  const half = (Math.sign(to[0] - from[0]) * layout.nodeWidth) / 2;
  return {
    x1: layout.x(from[0]) + half,
    y1: layout.y(frame.board.node(from).row),
    x2: layout.x(to[0]) - half,
    y2: layout.y(frame.board.node(to).row),
  };
}

/** @param {Segment} line @param {number} share @returns {[number, number]} */
function along({ x1, y1, x2, y2 }, share) {
  return [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
}

/** @param {Frame} frame @param {Layout} layout @param {number} layer @returns {Piece} */
function edgesInto(frame, layout, layer) {
  const [work, edges] = [frame.step.arithmetic, frame.board.edges(layer)];
  const crowded = layout.rows > MOST_ROWS_WITH_ALL_EDGES;
  const inUse = work?.terms.some((term) => Math.max(term.place[0], work.place[0]) === layer);
  const looks = edges.map((edge) => {
    const decided = reached(frame, edge.at);
    if (inUse && work?.place[1] === (work?.place[0] === layer ? edge.target : edge.source))
      return "";
    if ((decided && edge.fate === "cut") || (crowded && (!decided || edge.fate === "sum")))
      return "";
    if (isBestEdge(frame, edge, layer)) return "best";
    return !decided ? "pending" : isFaded(frame, edge) ? "faded" : edge.fate;
  });
  const draw = () => {
    const lines = edges.map((edge) =>
      segment(frame, layout, [layer - 1, edge.source], [layer, edge.target]),
    );
    const paths = BACK_TO_FRONT.map((look) => {
      const d = lines
        .map(({ x1, y1, x2, y2 }, k) => (looks[k] === look ? `M${x1} ${y1}L${x2} ${y2}` : ""))
        .join("");
      return d && svg("path", { d, class: `edge ${look}` });
    });
    const weights = edges.map(
      (edge, k) =>
        edge.weight && looks[k] && !inUse && drawWeight(frame, layout, edge, lines[k], layer),
    );
    return svg("g", { class: classes({ aside: inUse }) }, ...paths, ...weights);
  };
  return [`edges ${layer} ${layout.x(layer - 1)} ${layout.x(layer)} ${inUse} ${looks}`, draw];
}

/**
 * A distance sits near its source, where the edges have fanned out but not yet crossed.
 * @param {Frame} frame @param {Layout} layout @param {Edge} edge @param {Segment} line @param {number} layer
 */
function drawWeight(frame, layout, edge, line, layer) {
  const [before, here] = [layer - 1, layer].map((k) => frame.board.namesIn(k).length);
  const fannedOut = before === 1 || here === 1;
  const clear = (textWidth(edge.weight ?? "", 13, layout.family) / 2 + 4) / (line.x2 - line.x1);
  const share = fannedOut ? 0.5 : Math.min(0.3, 1 / (Math.max(before, here) + 0.6));
  if (!fannedOut && share * layout.rowHeight < 14 && !isBestEdge(frame, edge, layer)) return null;
  const [x, y] = along(line, Math.max(share, clear));
  return svg(
    "text",
    { x, y, class: classes({ weight: true, faded: isFaded(frame, edge) }) },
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
  const line = segment(frame, layout, term.place, /** @type {Arithmetic} */ (work).place);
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
    mark && svg("circle", { cx: x + width / 2 + 3, cy: y, r: 7.5, class: "mark" }),
    mark && svg("text", { x: x + width / 2 + 3, y, class: "mark" }, mark),
  );
}

/** @param {Frame} frame @param {Layout} layout @param {BoardNode} node @param {Place} place @returns {Piece} */
function nodePiece(frame, layout, node, place) {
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
  const isState = frame.board.rows && node.state !== undefined;
  const pointer = isState && node.pointer >= 0 && `ψ = ${node.pointer + 1}`;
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
        svg(
          "text",
          { x, y: known ? y - 9 : y, class: "name" },
          shortened(node.name, width - 8, 14, family),
        ),
      known && svg("text", { x, y: named ? y + 9 : y, class: "value" }, node.value),
      layout.rowHeight >= height + 20 &&
        note &&
        svg("text", { x, y: y + height / 2 + 12, class: "note" }, note),
    );
  };
  return [`${place} ${x} ${look} ${focus} ${note} ${pick(frame, place)}`, draw];
}

/** @param {Frame} frame @param {Layout} layout @param {Viewport} view @param {number[]} visible */
function drawHeader(frame, layout, view, visible) {
  const titles = visible.map((index) => {
    const { title, label } = frame.board.heading(index);
    const x = layout.x(index) - view.left;
    return svg(
      "g",
      { class: classes({ heading: true, current: frame.step.focus?.[0] === index }) },
      svg("title", {}, label),
      svg("text", { x, y: 13, class: "time" }, title),
      svg(
        "text",
        { x, y: 32, class: "symbol" },
        shortened(label, layout.pitch - 8, 16, layout.family),
      ),
    );
  });
  return svg(
    "g",
    {},
    svg("rect", { class: "paper", width: view.width, height: layout.header - 2 }),
    ...titles,
  );
}

/** The names stay in place while the trellis scrolls. @param {Frame} frame @param {Layout} layout @param {Viewport} view */
function drawRowNames(frame, layout, view) {
  const rows = (frame.board.rows ?? []).map((name, row) => {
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
          shortened(name, layout.names - 40, 15, layout.family),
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
