// The buttons under the trellis.

import { assign, button, html, svg } from "./dom.js";

/** @import {Player} from "./player.js" */

const ICONS = /** @type {Record<string, string>} */ ({
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M15.5 4.5 17 6l-6 6 6 6-1.5 1.5L8 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M8.5 4.5 7 6l6 6-6 6 1.5 1.5L16 12z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
  fullscreen: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
  save: "M11 4h2v8l3-3 1.4 1.4L12 16l-5.4-5.6L8 9l3 3zM5 18h14v2H5z",
});
const SPEEDS = [0.5, 1, 2, 4, 16];
const KEYS = [
  ["→  PageDown", "next"],
  ["←  PageUp", "back"],
  ["Shift + ← →", "by_column"],
  ["Space", "play"],
  ["Home", "first"],
  ["End", "last"],
  ["F", "fullscreen"],
  ["1 … 9", "key_answer"],
];

/** @param {string} name */
function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** @param {string} label @param {[number, string][]} options @param {number} value @param {(value: number) => void} onChange */
function menu(label, options, value, onChange) {
  const items = options.map(([key, text]) =>
    html("option", { value: key, selected: key === value }, text),
  );
  const element = html("select", { "aria-label": label, title: label }, ...items);
  let byPointer = false;
  element.addEventListener("pointerdown", () => (byPointer = true));
  element.addEventListener("change", () => {
    onChange(Number(element.value));
    if (byPointer) element.blur(); // so that the arrow keys step again
    byPointer = false;
  });
  return element;
}

/** @param {Player} player */
export function controls(player) {
  const { labels, count } = player.scene;
  /** @param {string} name @param {() => void} action */
  const iconButton = (name, action) =>
    button(
      { "aria-label": labels[name], title: labels[name], "data-action": name },
      action,
      icon(name),
    );
  const play = iconButton("play", () => player.togglePlay());
  const scrubber = html("input", {
    type: "range",
    min: 0,
    max: count - 1,
    "aria-label": labels.step,
  });
  scrubber.addEventListener("input", () => player.go(scrubber.valueAsNumber));
  const counter = html("span", { class: "counter" });
  const practise = button(
    { "data-action": "practice" },
    () => player.togglePractice(),
    labels.practice,
  );
  const keyList = KEYS.flatMap(([keys, name]) => [
    html("dt", {}, keys === "Space" ? labels.space : keys),
    html("dd", {}, labels[name]),
  ]);
  const strides = ["by_step", "by_node", "by_column"].map((name) => labels[name]);
  const element = html(
    "div",
    { class: "controls" },
    iconButton("first", () => player.go(0)),
    iconButton("back", () => player.move(-1)),
    play,
    iconButton("next", () => player.move(1)),
    iconButton("last", () => player.go(Infinity)),
    scrubber,
    counter,
    menu(
      labels.stride,
      [...strides.entries()],
      player.memory.stride,
      (value) => (player.memory.stride = value),
    ),
    menu(
      labels.speed,
      SPEEDS.map((s) => [s, `${s}×`]),
      player.memory.speed,
      (value) => (player.memory.speed = value),
    ),
    player.scene.sent.templates.some(({ ask }) => ask) && practise,
    html(
      "details",
      { class: "keys" },
      html("summary", {}, labels.keys),
      html("dl", {}, ...keyList),
    ),
    iconButton("save", () => player.saveFrame()),
    document.fullscreenEnabled && iconButton("fullscreen", () => player.toggleFullscreen()),
  );
  let shown = "play";
  return {
    element,
    update() {
      const action = player.timer ? "pause" : "play";
      if (action !== shown) play.replaceChildren(icon(action));
      shown = action;
      for (const name of ["aria-label", "title"]) assign(play, name, labels[action]);
      scrubber.value = String(player.index);
      counter.textContent = `${player.index} / ${count - 1}`;
      assign(practise, "aria-pressed", String(player.practice !== null));
    },
  };
}
