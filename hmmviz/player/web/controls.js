// The bar under the trellis: what a lecture needs in view, and the rest behind one button.

import { assign, button, html, setText, svg } from "./dom.js";

/** @import {Player} from "./player.js" */

const ICONS = /** @type {Record<string, string>} */ ({
  back: "M15.5 4.5 17 6l-6 6 6 6-1.5 1.5L8 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M8.5 4.5 7 6l6 6-6 6 1.5 1.5L16 12z",
  zoom_out: "M5 11h14v2H5z",
  zoom_in: "M5 11h14v2H5zM11 5h2v14h-2z",
  fullscreen: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
  more: "M4 10.5h3v3H4zM10.5 10.5h3v3h-3zM17 10.5h3v3h-3z",
});
const SPEEDS = [0.5, 1, 2, 4, 16];
const KEYS = [
  ["→  PageDown", "next"],
  ["←  PageUp", "back"],
  ["Shift + ← →", "by_column"],
  ["Space", "play"],
  ["Home", "first"],
  ["End", "last"],
  ["+  −", "zoom"],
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
  const element = html("select", { "aria-label": label }, ...items);
  let byPointer = false;
  element.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  element.addEventListener("change", () => {
    onChange(Number(element.value));
    if (byPointer) element.blur(); // so that the arrow keys step again
    byPointer = false;
  });
  return [html("span", {}, label), element];
}

/** @param {Player} player */
function rarities(player) {
  const { scene, memory } = player;
  const { labels } = scene;
  const { first = 0, stop = 0 } = scene.boards[0].sent;
  const [from, to] = [first + 1, stop].map((value) =>
    html("input", { type: "number", min: first + 1, max: stop, value }),
  );
  const range = [html("label", {}, labels.save_from, from), html("label", {}, labels.save_to, to)];
  const save = () => player.saveSvg(from.valueAsNumber - 1, to.valueAsNumber - 1);
  const strides = ["by_step", "by_node", "by_column"].map((name) => labels[name]);
  const keys = KEYS.flatMap(([keys, name]) => [
    html("kbd", {}, keys === "Space" ? labels.space : keys),
    html("span", {}, labels[name]),
  ]);
  return html(
    "div",
    { class: "popover" },
    ...menu(labels.stride, [...strides.entries()], memory.stride, (stride) =>
      Object.assign(memory, { stride }),
    ),
    ...menu(
      labels.speed,
      SPEEDS.map((s) => [s, `${s}×`]),
      memory.speed,
      (speed) => Object.assign(memory, { speed }),
    ),
    button({ "data-action": "save" }, save, labels.save),
    html("div", {}, ...(stop ? range : [])),
    ...keys,
  );
}

/** @param {Player} player */
export function controls(player) {
  const { labels, count, boards } = player.scene;
  /** @param {string} name @param {() => void} action */
  const iconButton = (name, action) =>
    button(
      { "aria-label": labels[name], title: labels[name], "data-action": name },
      action,
      icon(name),
    );
  const [playIcon, playLabel] = [icon("play"), html("span")];
  const play = button(
    { "data-action": "play", class: "play" },
    () => player.togglePlay(),
    playIcon,
    playLabel,
  );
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
  const zooms = [
    iconButton("zoom_out", () => player.zoomBy(-1)),
    iconButton("zoom_in", () => player.zoomBy(1)),
  ];
  const more = html("summary", { "aria-label": labels.more, title: labels.more }, icon("more"));
  const element = html(
    "div",
    { class: "controls" },
    play,
    iconButton("back", () => player.move(-1)),
    iconButton("next", () => player.move(1)),
    scrubber,
    counter,
    ...zooms,
    player.scene.hasQuestions && practise,
    document.fullscreenEnabled && iconButton("fullscreen", () => player.toggleFullscreen()),
    html("details", { class: "more" }, more, rarities(player)),
  );
  const watch = boards[0].sent.pruning ? labels.watch_pruning : labels.watch;
  return {
    element,
    update() {
      const action = player.timer ? "pause" : "play";
      assign(/** @type {Element} */ (playIcon.firstChild), "d", ICONS[action]);
      setText(playLabel, player.index === count - 1 ? watch : labels[action]);
      scrubber.value = String(player.index);
      setText(counter, `${player.index} / ${count - 1}`);
      assign(practise, "aria-pressed", String(player.practice !== null));
      const able = [player.stage.zoom.pitch > 0, player.stage.canZoomIn];
      for (const [k, zoom] of zooms.entries()) {
        assign(zoom, "aria-disabled", String(!able[k]));
        zoom.hidden = !able.includes(true);
      }
    },
  };
}
