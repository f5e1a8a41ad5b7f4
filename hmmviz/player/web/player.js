// The player: which step shows, and what moves it.

import { controls } from "./controls.js";
import { Keyed, assign, button, download, html } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { arithmetic, sentences } from "./narration.js";
import { overviewStrip } from "./overview.js";
import { Practice } from "./practice.js";
import { BY_COLUMN } from "./scene.js";
import { Stage } from "./stage.js";

/** @import {Place} from "./board.js" */
/** @import {Frame, Scene} from "./scene.js" */
/**
 * @typedef {object} Memory What outlasts a scene, so that an edit leaves the player in place.
 * @property {number | null} anchor The moment of the step.
 * @property {number} stride
 * @property {number} speed
 * @property {Practice | null} practice
 */
/**
 * @typedef {object} Host
 * @property {(time: number) => void} [moveWindow] Asks for a scene that holds this time step.
 * @property {(player: Player) => void} [onChange]
 * @property {() => boolean} [isCovered] Whether a dialog has the keys.
 */

const STEP_MILLISECONDS = 1400;

/** @returns {Memory} */
export function freshMemory() {
  return { anchor: null, stride: 0, speed: 1, practice: null };
}

export class Player {
  /** @param {ParentNode} parent @param {Scene} scene @param {Memory} memory @param {number} first @param {Host} host */
  constructor(parent, scene, memory, first, host = {}) {
    this.scene = scene;
    this.memory = memory;
    this.host = host;
    this.index = 0;
    this.timer = 0;
    /** Where to go when the window that was asked for arrives. @type {[number, number] | null} */
    this.wanted = null;
    /** @type {Practice | null} */
    this.practice = null;
    /** @type {{update: () => void, mark: (time: number | undefined) => void}} */
    this.parts = { update() {}, mark() {} };
    this.stage = new Stage((place, isPick) => (isPick ? this.pick(place) : this.inspect(place)));
    this.top = html("div", { class: "top" });
    this.bottom = html("div", { class: "bottom" });
    this.chips = html("div", { class: "parts" });
    this.details = new Keyed(html("div", { class: "details" }));
    this.sentence = html("div", {
      class: "say",
      role: "status",
      "aria-live": "polite",
      "aria-atomic": "true",
    });
    const panel = html("div", { class: "panel" }, this.chips, this.details.element);
    const layout = html(
      "div",
      { class: "layout" },
      this.top,
      this.stage.element,
      this.sentence,
      this.bottom,
      panel,
    );
    this.root = html("div", { class: "player", "data-player": true, tabindex: -1 }, layout);
    parent.append(this.root);
    listenForKeys(this.root, (event) => !this.host.isCovered?.() && this.onKey(event));
    this.load(scene, memory, first);
  }

  /** @param {Scene} scene @param {Memory} memory @param {number} first The step to open on, if none is remembered. */
  load(scene, memory, first) {
    this.pause();
    this.scene = scene;
    this.memory = memory;
    const asks = scene.sent.templates.some(({ ask }) => ask);
    if (memory.practice && asks) memory.practice = new Practice(scene, memory.practice);
    this.practice = asks ? memory.practice : null;
    const bar = controls(this);
    const strip =
      scene.sent.overview &&
      overviewStrip(scene, scene.sent.overview, Boolean(this.host.moveWindow), (time) =>
        this.goToTime(time),
      );
    this.parts = { update: bar.update, mark: strip ? strip.mark : () => {} };
    const answer = html(
      "div",
      { class: "answer spoiler" },
      ...scene.sent.answer.map((text) => html("span", {}, text)),
    );
    this.top.replaceChildren(answer, strip ? strip.element : "");
    this.bottom.replaceChildren(bar.element);
    this.details.show([]);
    this.chips.replaceChildren(
      ...scene.sent.parts.map((name, part) => {
        const start = scene.find(({ template }) => template.part === part);
        return button({ disabled: start < 0 }, () => this.go(start), name);
      }),
    );
    this.root.lang = scene.sent.language;
    this.root.dataset.steps = String(scene.count);
    const wanted = this.wanted ? this.stepOfTime(...this.wanted) : -1;
    this.wanted = null;
    if (wanted >= 0) this.go(wanted);
    else if (memory.anchor !== null) this.show(scene.stepAt(memory.anchor));
    else this.go(first);
  }

  /** Move at the user's wish. @param {number} index */
  go(index) {
    this.pause();
    this.advanceTo(index);
  }

  /** @param {number} index */
  advanceTo(index) {
    this.show(index);
    this.memory.anchor = this.scene.locate(this.index).moment;
  }

  /** @param {number} direction @param {number} stride */
  move(direction, stride = this.memory.stride) {
    this.go(this.neighbour(direction, stride));
  }

  /** @param {number} direction @param {number} stride */
  neighbour(direction, stride) {
    let index = this.index + direction;
    while (this.scene.stop(index) < stride) index += direction;
    return index;
  }

  get limit() {
    return this.practice?.limit ?? this.scene.count - 1;
  }

  /** @param {number} time */
  goToTime(time) {
    const board = this.scene.locate(this.index).board.index;
    const index = this.stepOfTime(board, time);
    if (index >= 0) return this.go(index);
    this.wanted = [board, time];
    this.host.moveWindow?.(time);
  }

  /** A board's first step about a time, or -1. @param {number} which @param {number} time */
  stepOfTime(which, time) {
    return this.scene.find(
      ({ board, layer, node }) =>
        board.index === which && node >= 0 && board.heading(layer).time === time,
    );
  }

  /** @param {Place} place */
  inspect(place) {
    const index = this.scene.stepAt(this.frame().board.node(place).at);
    if (index <= this.limit) this.go(index);
  }

  /** @param {Place} place */
  pick(place) {
    this.practice?.answer(this.index, place);
    this.go(this.index + 1);
    this.root.focus({ preventScroll: true }); // the button that was pressed is gone
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  togglePlay() {
    if (this.timer) return this.go(this.index);
    const tick = (/** @type {number} */ index) => {
      const goesOn = index < this.limit && this.root.isConnected;
      const wait = STEP_MILLISECONDS / this.memory.speed;
      this.timer = goesOn
        ? window.setTimeout(() => tick(this.neighbour(1, this.memory.stride)), wait)
        : 0;
      this.advanceTo(index);
    };
    tick(this.index === this.scene.count - 1 ? 0 : this.neighbour(1, this.memory.stride));
  }

  togglePractice() {
    this.practice = this.memory.practice = this.practice ? null : new Practice(this.scene);
    this.go(this.practice ? 0 : this.index);
  }

  toggleFullscreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen();
  }

  saveFrame() {
    download(`trellis-${this.index}.svg`, this.stage.asSvg(), "image/svg+xml");
  }

  /** @param {KeyboardEvent} event */
  onKey({ key, shiftKey }) {
    const stride = shiftKey ? BY_COLUMN : this.memory.stride;
    const numbered = this.frame().question?.options.find((place) => place[1] === Number(key) - 1);
    if (key === "ArrowRight" || key === "PageDown") this.move(1, stride);
    else if (key === "ArrowLeft" || key === "PageUp") this.move(-1, stride);
    else if (key === "Home") this.go(0);
    else if (key === "End") this.go(Infinity);
    else if (key === " ") this.togglePlay();
    else if (key.toLowerCase() === "f" && document.fullscreenEnabled) this.toggleFullscreen();
    else if (numbered) this.pick(numbered);
    else return false;
    return true;
  }

  /** @returns {Frame} */
  frame() {
    const { scene, index } = this;
    const step = scene.step(index);
    return { scene, step, board: step.board, question: this.practice?.questionAt(index) ?? null };
  }

  /** @param {number} index */
  show(index) {
    this.index = Math.max(0, Math.min(index, this.limit));
    const frame = this.frame();
    const { step, board } = frame;
    this.root.dataset.step = String(this.index);
    this.root.classList.toggle("practising", this.hidesAnswers);
    for (const [part, chip] of [...this.chips.children].entries()) {
      assign(chip, "aria-current", String(part === step.part));
    }
    this.parts.update();
    if (step.focus || this.index === 0) this.parts.mark(board.heading(step.focus?.[0] ?? 0).time);
    this.sentence.replaceChildren(...sentences(frame, this.practice));
    this.details.show(arithmetic(frame, this.practice, (place) => this.pick(place)));
    this.stage.show(frame);
    this.host.onChange?.(this);
  }

  get hidesAnswers() {
    return this.practice !== null && !this.practice.finished;
  }
}
