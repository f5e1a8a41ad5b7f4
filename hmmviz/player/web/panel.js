// Beside the trellis: this step's arithmetic, and the model's entries in use. Laying a table out is
// the dearest part of a step, so each is built once for its contents, and then only restyled.

import { badge, button, classes, formula, html } from "./dom.js";

/** @import {Piece} from "./dom.js" */
/** @import {Place} from "./board.js" */
/** @import {Arithmetic, Frame, Parameter, Table} from "./scene.js" */
/** @typedef {{table: string, index: number, isRow: boolean}} Column Of a table, or a row set upright. */

const LONGEST_LABEL = 9;
const WHOLE_TABLE_CHARACTERS = 44;
const MOST_ROWS_IN_VIEW = 8;

/** @param {string} name */
function brief(name) {
  const characters = [...name];
  return characters.length > LONGEST_LABEL
    ? `${characters.slice(0, LONGEST_LABEL - 1).join("")}…`
    : name;
}

/** @param {Frame} frame @param {Place} place */
export function nameOf({ board, scene }, place) {
  const { state, name } = board.node(place);
  const number = state === undefined ? null : badge(scene.colours[state], state);
  return html("span", { class: "state", title: name }, number, brief(name));
}

/** @param {Frame} frame @param {Arithmetic} work @param {(place: Place) => void} onPick @returns {Piece} */
export function workTable(frame, work, onPick) {
  const asking = Boolean(frame.question?.onEdges);
  const build = () => {
    const rows = work.terms.map(({ place, factors, value, fate }) => {
      const name = nameOf(frame, place);
      return html(
        "tr",
        { class: asking ? null : fate },
        html(
          "th",
          { scope: "row" },
          asking ? button({ class: "choice" }, () => onPick(place), name) : name,
        ),
        html("td", {}, factors && `${factors} = `, html("b", {}, asking && factors ? "?" : value)),
        html("td", { class: "fate" }, !asking && frame.scene.labels[`fate_${fate}`]),
      );
    });
    const head = html(
      "tr",
      {},
      html("th", {}, "j"),
      html("th", { colspan: 2 }, ...formula(work.head)),
    );
    return scrolling("work", [head], rows);
  };
  const restyle = (/** @type {Element} */ box) => {
    box.classList.toggle("judged", frame.step.judged);
    if (frame.step.judged) reveal(box, ".keep");
  };
  return [`work ${frame.board.index} ${work.place} ${asking}`, build, restyle];
}

/** Small tables show whole. Of large ones, only the rows and columns in use. @param {Frame} frame @returns {Piece[]} */
export function modelTables({ scene, step, board }) {
  const tables = scene.sent.tables ?? {};
  /** @type {Column[]} */
  const all = Object.keys(tables).flatMap((table) =>
    tables[table].columns.map((_, index) => ({ table, index, isRow: false })),
  );
  const characters = (/** @type {Column} */ column) =>
    1 + Math.max(...texts(tables, column).map((text) => text.length));
  const whole =
    all.length < WHOLE_TABLE_CHARACTERS &&
    all.reduce((sum, column) => sum + characters(column), 0) <= WHOLE_TABLE_CHARACTERS;
  // A node's last step uses all that its earlier ones do, so the table holds still meanwhile.
  const last =
    step.arithmetic && scene.step(scene.stepAt(board.moment("settle", ...step.arithmetic.place)));
  const placed = (/** @type {Parameter} */ { table, row, column }) =>
    /** @type {[string, number, number]} */ (
      table === "start" ? [table, column, 0] : [table, row, tables[table].keys.indexOf(column)]
    );
  const lit = step.parameters.map(placed);
  const inUse = (last ?? step).parameters.map(placed).map(([table, row, k]) => ({
    table,
    index: k < 0 ? row : k,
    isRow: k < 0,
  }));
  const columns = whole ? all : inUse;
  if (!columns.length) return [];
  const build = () => {
    const cells = columns.map((column) => texts(tables, column));
    const first = columns.map(({ table }, k) => table !== columns[k - 1]?.table);
    const titles = columns.map(({ table }, k) => {
      const colspan = columns.filter((column) => column.table === table).length;
      return first[k] && html("th", { colspan, class: "first" }, tables[table].title);
    });
    const line = (/** @type {number} */ n) =>
      cells.map((list, k) => html("td", { class: classes({ first: first[k] }) }, list[n]));
    const rows = scene.colours.map((colours, state) =>
      html("tr", {}, html("th", { scope: "row" }, badge(colours, state)), ...line(state + 1)),
    );
    return scrolling(
      "model",
      [html("tr", {}, html("td"), ...titles), html("tr", {}, html("td"), ...line(0))],
      rows,
    );
  };
  const restyle = (/** @type {Element} */ box) => {
    box.querySelectorAll("tbody td").forEach((cell, k) => {
      const { table, index, isRow } = columns[k % columns.length];
      const state = Math.floor(k / columns.length);
      const [row, column] = isRow ? [index, state] : [state, index];
      cell.classList.toggle(
        "lit",
        lit.some(
          ([name, i, j]) => name === table && [row, -1].includes(i) && [column, -1].includes(j),
        ),
      );
    });
    reveal(box, ".lit");
  };
  return [[JSON.stringify(columns), build, restyle]];
}

/** A column's heading, then its cells. @param {Record<string, Table>} tables @param {Column} column */
function texts(tables, { table, index, isRow }) {
  const { columns, cells } = tables[table];
  return isRow
    ? [`${index + 1}→`, ...cells[index]]
    : [brief(columns[index]), ...cells.map((row) => row[index])];
}

/** @param {string} kind @param {Element[]} heads @param {Element[]} rows */
function scrolling(kind, heads, rows) {
  const table = html("table", {}, html("thead", {}, ...heads), html("tbody", {}, ...rows));
  return html(
    "div",
    { class: `scrolls ${kind}`, tabindex: rows.length > MOST_ROWS_IN_VIEW ? 0 : null },
    table,
  );
}

/** In a list too long for the panel, scroll to the row that matters. @param {Element} box @param {string} selector */
function reveal(box, selector) {
  const row = box.hasAttribute("tabindex") && box.querySelector(selector);
  if (!row) return;
  box.scrollTop +=
    row.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
}
