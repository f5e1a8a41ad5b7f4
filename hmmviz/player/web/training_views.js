// The two pictures of training. Each is built once for a shape of scene, and then only restyled.

import { unpacked } from "./board.js";
import { assign, badge, button, classes, html, setText } from "./dom.js";
import { drawCurves } from "./plots.js";

/** @import {Moment, TrainingFrame, TrainingScene} from "./training.js" */

const FINEST_LEVEL = 400;
// In em. A wider table leaves its counts to the panel.
const WIDEST_TABLE = 44;
const COLUMNS_A_PART = 10;

/** An entry's γ or ξ at each of its times, in thousandths. @param {TrainingScene} scene @param {TrainingFrame} frame @param {number} entry */
export function weightsOf({ entries }, { weights }, entry) {
  const first = entries.slice(0, entry).reduce((sum, { times }) => sum + times.length, 0);
  return entries[entry].times.map((_, k) => unpacked(weights, first + k));
}

/** All that the pictures are built from. An edit of a number leaves it as it was. @param {TrainingScene} scene */
export function shapeOf({ language, colours, states, observations, breaks, caption, data, grids }) {
  return JSON.stringify([language, colours, states, observations, breaks, caption, data, grids]);
}

/** The data, γ under it, and under that the terms of a sum. @param {TrainingScene} scene */
export function dataStrip({ observations, colours, states, data, breaks, caption, labels }) {
  const columns = observations.map((label, t) => {
    const level = unpacked(data?.levels, t);
    const dot = level >= 0 && html("i", { style: `bottom: ${(100 * level) / FINEST_LEVEL}%` });
    const head = html("span", { class: "observed" }, data ? dot : label);
    const cells = colours.map(([background]) => html("i", { style: `background: ${background}` }));
    const term = html("i");
    const element = html(
      "div",
      { class: classes({ parted: breaks.includes(t) }), title: `t = ${t + 1}: ${label}` },
      head,
      ...cells.map((cell) => html("span", {}, cell)),
      html("span", { class: "term-bar" }, term),
    );
    return { element, dot, cells, term };
  });
  const names = states.map((name, i) => html("span", {}, badge(colours[i], i), name));
  const sums = html("span", { class: "term-bar" });
  const heads = html(
    "div",
    { class: "heads" },
    html("span", { class: "observed" }, "O"),
    ...names,
    sums,
  );
  const attributes = {
    class: classes({ strip: true, numbers: data }),
    style: `--rows: ${colours.length}`,
  };
  const strip = html(
    "div",
    { ...attributes, tabindex: 0, role: "group", "aria-label": labels.data },
    heads,
    ...columns.map(({ element }) => element),
  );
  let shown = "";
  return {
    element: html("figure", {}, html("figcaption", {}, caption), strip),
    /** @param {Moment} moment */
    update({ scene, frame, entry }) {
      const sizes = observations.map(() => -1);
      if (entry >= 0) {
        const weights = weightsOf(scene, frame, entry);
        for (const [k, t] of scene.entries[entry].times.entries())
          sizes[t] = Math.max(0, sizes[t]) + weights[k];
      }
      setText(sums, entry < 0 ? "" : labels.terms);
      columns.forEach(({ element, dot, cells, term }, t) => {
        element.toggleAttribute("data-lit", sizes[t] >= 0);
        term.style.height = `${Math.min(100, Math.max(0, sizes[t]) / 10)}%`;
        if (shown === frame.gamma) return;
        const shares = cells.map((_, i) => unpacked(frame.gamma, t * cells.length + i));
        for (const [i, cell] of cells.entries()) cell.style.height = `${shares[i] / 10}%`;
        if (dot) dot.style.background = colours[shares.indexOf(Math.max(...shares))][0];
      });
      shown = frame.gamma;
    },
  };
}

/** π, A and B. A click on a cell shows its sum. @param {TrainingScene} scene @param {(entry: number) => void} onChoose */
export function parameterTables(scene, onChoose) {
  const cells = scene.entries.map((_, k) => {
    const [value, how] = [html("b"), html("small")];
    return { value, how, element: button({ "data-entry": k }, () => onChoose(k), value, how) };
  });
  const grids = scene.grids.map(({ name, title, rows, columns }) => {
    const own = [...scene.entries.keys()].filter((k) => scene.entries[k].table === name);
    /** @param {number} from */
    const part = (from) => {
      const heads = columns.slice(from, from + COLUMNS_A_PART);
      // π stands upright, so that the three tables can share a line.
      const body = rows.map((label, row) =>
        html(
          "tr",
          {},
          html("th", { scope: "row" }, badge(scene.colours[row], row), label),
          ...heads.map((_, k) =>
            html("td", {}, cells[own[row * columns.length + from + k]].element),
          ),
        ),
      );
      const head = html(
        "tr",
        {},
        html("td"),
        ...heads.map((text) => html("th", { scope: "col" }, text)),
      );
      return html("table", {}, !from && html("caption", {}, title), head, ...body);
    };
    const parts = columns.flatMap((_, from) => (from % COLUMNS_A_PART ? [] : part(from)));
    return { own, across: columns.length, parts };
  });
  /** The cells keep one width through the film. @param {TrainingFrame[]} frames */
  const fit = (frames) => {
    for (const { own, across, parts } of grids) {
      const lengths = frames.flatMap(({ counted = [], totals = [] }) =>
        own.map((k) => `${counted[k] ?? ""} / ${totals[k] ?? ""}`.length),
      );
      const width = Math.max(4, 0.42 * Math.max(...lengths) + 0.3);
      for (const table of parts) {
        table.classList.toggle("many", across * width > WIDEST_TABLE);
        assign(table, "style", `--cell: ${width}em`);
      }
    }
  };
  /** @type {TrainingFrame[]} */
  let fitted = [];
  const tables = grids.flatMap(({ parts }) => parts);
  const picture = html("div", { class: "family" });
  const element = html("div", { class: "parameters" }, ...tables, scene.data && picture);
  return {
    element,
    /** @param {Moment} moment */
    update({ scene, frame, maker, offset, entry, isDivided }) {
      if (scene.frames !== fitted) fit(scene.frames);
      fitted = scene.frames;
      cells.forEach(({ element: cell, value, how }, k) => {
        const isDone = k < entry || (k === entry && isDivided);
        const source = offset ? (isDone ? frame : null) : maker;
        const total = source?.totals?.[k];
        const change = `${frame.values[k]} → ${frame.updated?.[k]}`;
        setText(
          value,
          k === entry && isDone ? change : (isDone && frame.updated?.[k]) || frame.values[k],
        );
        setText(
          how,
          total && !scene.entries[k].name.startsWith("σ")
            ? `${source?.counted?.[k]} / ${total}`
            : "",
        );
        assign(cell, "style", `--shade: ${unpacked(frame.shades, k) / 160}`);
        assign(cell, "aria-current", String(k === entry));
      });
      if (frame.curves) picture.replaceChildren(drawCurves(frame.curves, scene.colours));
      if (entry < 0 || cells.length < 20) return;
      const [inner, outer] = [cells[entry].element, element].map((each) =>
        each.getBoundingClientRect(),
      );
      element.scrollBy(
        Math.max(0, inner.right - outer.right + 30) + Math.min(0, inner.left - outer.left),
        Math.max(0, inner.bottom - outer.bottom + 20) + Math.min(0, inner.top - outer.top),
      );
    },
  };
}
