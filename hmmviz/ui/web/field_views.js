// The kinds of section. Each is built once for its size and then updated in place, so that neither
// typing nor a click is disturbed.

import { assign, badge, button, filledIn, html, setText } from "../../player/web/dom.js";
import { Field } from "./field.js";

/** @import {Editor, Section, View} from "./editor.js" */

const COLUMNS_A_PAGE = 30;
const SEVERAL_CELLS = /[\s;[&]|,.*[,.]|\..*,/;
const PLAIN_INPUT = { autocomplete: "off", spellcheck: "false" };

/** @param {Editor} editor @returns {View} */
export function textView(editor) {
  return labelled(new Field(editor, html("textarea", { rows: 2, ...PLAIN_INPUT })));
}

/** @param {Editor} editor @returns {View} */
export function lineView(editor) {
  return labelled(new Field(editor, html("input", { class: "line", ...PLAIN_INPUT })));
}

/** @param {Field} field @returns {View} */
function labelled(field) {
  const heading = html("b");
  return {
    element: html("label", { class: "section" }, heading, field.element),
    fields: () => [field],
    update({ action, title, text, hint = "", wrong = false }) {
      setText(heading, title);
      field.fill(action, text);
      field.element.placeholder = hint;
      assign(field.element, "aria-invalid", String(wrong));
    },
  };
}

/** @param {Editor} editor @param {Section} section @returns {View} */
export function namesView(editor, { name: kind }) {
  const heading = html("b");
  const add = button({ "data-add": kind }, () => editor.post({ kind: "AddName", names: kind }));
  const list = html("div", { class: "names" }, add);
  const newChip = () => {
    const field = new Field(editor, html("input", PLAIN_INPUT));
    const remove = button({}, () => editor.post({ ...field.action, kind: "RemoveName" }), "✕");
    return { field, remove, element: html("span", {}, field.element, remove) };
  };
  /** @type {ReturnType<typeof newChip>[]} */
  let chips = [];
  return {
    element: html("div", { class: "section" }, heading, list),
    fields: () => chips.map(({ field }) => field),
    update({ title, names }) {
      const { labels } = editor.data;
      // A chip follows its name. The others are reused in order, for renamed and new names.
      const spare = chips.filter(({ field }) => !names.includes(field.action.name));
      const old = chips;
      chips = /** @type {string[]} */ (names).map(
        (name) => old.find(({ field }) => field.action.name === name) ?? spare.shift() ?? newChip(),
      );
      for (const { field, element } of spare) {
        field.isDirty = false;
        element.remove();
      }
      chips.forEach(({ field, remove, element }, k) => {
        if (list.children[k] !== element) list.insertBefore(element, list.children[k]);
        field.fill({ kind: "Rename", names: kind, name: names[k] }, names[k]);
        assign(field.element, "aria-label", `${title} ${k + 1}`);
        remove.title = filledIn(labels.remove, { name: names[k] });
        assign(remove, "aria-label", remove.title);
        remove.disabled = names.length === 1;
      });
      setText(heading, title);
      setText(add, labels.add);
      if (chips.length > old.length && add.matches(":focus")) chips.at(-1)?.field.element.focus();
    },
  };
}

/** @param {Editor} editor @param {Section} first @returns {View} */
export function gridView(editor, first) {
  const [holder, heading, count] = [
    html("div", { class: "grid" }),
    html("b"),
    first.columns.length,
  ];
  let [section, table] = [first, gridTable(editor, first, 0)];
  holder.append(table.element);
  const pages = html("select");
  for (let from = 0; from < count; from += COLUMNS_A_PAGE) {
    pages.append(
      html("option", { value: from }, `${from + 1}–${Math.min(count, from + COLUMNS_A_PAGE)}`),
    );
  }
  pages.addEventListener("change", () => {
    table = gridTable(editor, section, Number(pages.value));
    holder.replaceChildren(table.element);
    table.update(section);
  });
  const top = html("div", {}, heading, " ", count > COLUMNS_A_PAGE && pages);
  return {
    element: html("div", { class: "section" }, top, holder),
    fields: () => table.fields(),
    update(latest) {
      setText(heading, latest.title);
      assign(pages, "aria-label", editor.data.labels.columns);
      section = latest;
      table.update(latest);
    },
  };
}

/** @param {Editor} editor @param {Section} section @param {number} from @returns {View} */
function gridTable(editor, section, from) {
  const { name, colours = [] } = section;
  const rows = /** @type {string[]} */ (section.rows);
  const columns = /** @type {string[]} */ (section.columns).slice(from, from + COLUMNS_A_PAGE);
  /** @type {Field[][]} */
  const cells = rows.map((_, i) =>
    columns.map((_, k) => {
      const input = html("input", { "data-cell": `${name}:${i},${from + k}`, ...PLAIN_INPUT });
      const field = new Field(editor, input, (event) => {
        const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (!move) return;
        event.preventDefault();
        cells[i + move]?.[k].element.focus();
      });
      input.addEventListener("paste", (event) => {
        const text = event.clipboardData?.getData("text") ?? "";
        if (!SEVERAL_CELLS.test(text.trim().replace(/ *([/%]) */g, "$1"))) return;
        event.preventDefault();
        field.isDirty = false;
        editor.post({ ...field.action, text, pasted: true });
      });
      return field;
    }),
  );
  const corner = html("td", { class: "corner" });
  const heads = columns.map(() => html("th", { scope: "col" }));
  const names = rows.map(() => html("span"));
  const sums = rows.map(() => section.sums && html("td", { class: "sum" }));
  const total = section.sums && html("th", { scope: "col", class: "sum" }, "Σ");
  const body = rows.map((row, i) => {
    const mark = colours[i] && badge(colours[i], i);
    const label = row ? html("th", { scope: "row" }, mark, names[i]) : html("td");
    return html(
      "tr",
      {},
      label,
      ...cells[i].map(({ element }) => html("td", {}, element)),
      sums[i],
    );
  });
  const head = html("thead", {}, html("tr", {}, corner, ...heads, total));
  return {
    element: html("table", {}, head, html("tbody", {}, ...body)),
    fields: () => cells.flat(),
    update(latest) {
      const wrong = new Set(latest.wrong);
      const short = new Map(Object.entries(latest.short));
      setText(corner, latest.corner ?? "");
      for (const [k, cell] of heads.entries()) setName(cell, latest.columns[from + k]);
      cells.forEach((row, i) => {
        setName(names[i], latest.rows[i]);
        row.forEach((field, k) => {
          const [j, typed] = [from + k, latest.cells[i][from + k]];
          const place = { row: latest.rowKeys[i], column: latest.columnKeys[j] };
          field.fill({ ...latest.action, ...place }, typed, short.get(typed));
          const label = [latest.title, latest.rows[i], latest.columns[j]].filter(Boolean);
          assign(field.element, "aria-label", label.join(", "));
          assign(field.element, "aria-invalid", String(wrong.has(`${i},${j}`)));
        });
        body[i].classList.toggle("off", Boolean(latest.off?.[i]));
        if (sums[i]) setText(sums[i], `${latest.off[i] ? "⚠ " : ""}${latest.sums[i]}`);
      });
    },
  };
}

/** A long name is cut short, and shows whole on hover. @param {HTMLElement} element @param {string} name */
function setName(element, name) {
  setText(element, name);
  element.title = name;
}
