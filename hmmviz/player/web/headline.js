// The result, as far as the algorithm has found it.

import { button, copyFrom, html, setText } from "./dom.js";

/** @import {Frame, Scene} from "./scene.js" */

const MOST_TRACED_NAMES = 8;

/** @param {Scene} scene */
export function headline(scene) {
  const { labels } = scene;
  const answer = html("div", { class: "answer", "data-answer": true });
  const legend = html("span", { class: "ghost-legend" }, labels.ghost);
  const paths = scene.sent.paths ?? [];
  const popover = html("div", { class: "popover" });
  const whole = html(
    "details",
    { class: "whole-path" },
    html("summary", {}, labels.whole_path),
    popover,
  );
  whole.addEventListener("toggle", () => {
    popover.replaceChildren(
      ...(whole.open ? paths.flatMap((path) => pathField(path, labels)) : []),
    );
  });
  return {
    element: html("div", { class: "headline" }, answer, legend, whole),
    /** @param {Frame} frame */
    update(frame) {
      const texts = frame.scene.sent.answer.map((part) => textOf(frame, part)).filter(Boolean);
      while (answer.children.length > texts.length) answer.lastChild?.remove();
      while (answer.children.length < texts.length) answer.append(html("span"));
      for (const [k, text] of texts.entries()) setText(answer.children[k], text);
      whole.hidden = !paths.length || frame.step.phase !== "done" || frame.scene !== scene;
      if (whole.hidden) whole.open = false;
      legend.hidden = !frame.ghost || frame.step.traced > frame.board.count;
    },
  };
}

/** @param {Frame} frame @param {Scene["sent"]["answer"][number]} part */
function textOf({ scene, step, board }, { text, before, step: index, isPath }) {
  if (scene.locate(index).moment <= step.moment) return text;
  const stop = board.sent.path?.length ?? 0;
  if (!isPath || step.traced >= stop) return before;
  const last = Math.min(stop, step.traced + MOST_TRACED_NAMES);
  const names = [];
  for (let layer = step.traced; layer < last; layer++)
    names.push(board.namesIn(layer)[board.onPath(layer)]);
  const known = [...names, ...(last < stop ? ["…"] : [])].join(" → ");
  if (board.sent.origin + step.traced > 0) return `${before} → ${known}`;
  return board.rows ? before.replace("?", () => known) : known;
}

/** @param {[string, string]} path @param {Record<string, string>} labels */
function pathField([name, text], labels) {
  const field = html(
    "textarea",
    { readonly: true, rows: 5, "aria-label": name || labels.whole_path },
    text,
  );
  const copy = button({}, () => copyFrom(field) && setText(copy, labels.copied), labels.copy);
  return [html("b", {}, name), field, copy];
}
