// The steps of the scene that hmmviz/player/scene.py writes. A step is a template and a node, and
// its words are put together, from Python's texts, only when it is shown.

import { Board, pair, unpacked } from "./board.js";
import { parametersInUse, parametersOfStage } from "./partners.js";
import { BY_COLUMN, BY_NODE, BY_STEP } from "./stepper.js";

/** @import {Grid, Place, SentBoard, Term} from "./board.js" */
/**
 * @typedef {object} Template
 * @property {number} board
 * @property {number} part
 * @property {string} phase
 * @property {string} say
 * @property {string[]} lines
 * @property {string} [rule]
 * @property {number} [traces]
 * @property {boolean} [fans]
 * @property {string} [ask]
 * @property {boolean} [edge]
 * @property {string} [each]
 * @property {string} [discreet]
 */
/** @typedef {{title: string, columns: string[], keys: number[], cells: string[][]}} Table */
/** @typedef {{bins: number[], first: number, stop: number, length: number, caption: string}} Overview */
/**
 * @typedef {object} SentScene
 * @property {string} language
 * @property {Record<string, string>} labels
 * @property {[string, string][]} colours Each state's colour, and the ink that reads on it.
 * @property {string[]} parts
 * @property {string} times
 * @property {{text: string, before: string, step: number, isPath: boolean}[]} answer
 * @property {string[]} texts
 * @property {SentBoard[]} boards
 * @property {Template[]} templates
 * @property {number[]} steps
 * @property {Record<number, Record<string, string>>} details
 * @property {Record<string, Table>} [tables]
 * @property {string[]} [symbols]
 * @property {[string, string][]} [paths]
 * @property {Overview} [overview]
 */
/** @typedef {{place: Place, head: string, terms: Term[]}} Arithmetic One node's terms. */
/** @typedef {{prompt: string, options: Place[], right: Place[], onEdges: boolean, about: Place}} Question */

/** @typedef {ReturnType<Scene["step"]>} Step */
/**
 * @typedef {object} Frame Everything that one picture depends on.
 * @property {Scene} scene
 * @property {Step} step
 * @property {Board} board
 * @property {Question | null} question Set while the student has to answer.
 * @property {boolean} isPractice
 * @property {string} ghost An earlier best path, packed.
 * @property {boolean} canObserve Whether a click changes an observation.
 */

const AT_A_NODE = ["offer", "judge", "settle"];

export class Scene {
  /** @param {SentScene} sent @param {Scene} [base] A frame of a drag leaves out what this scene has already. */
  constructor(sent, base) {
    this.sent = sent;
    /** @type {Scene} */
    this.base = base ?? this;
    /** @type {Record<string, string>} */
    this.labels = this.base.sent.labels;
    /** @type {SentScene["colours"]} */
    this.colours = this.base.sent.colours;
    /** @type {Board[]} */
    this.boards = sent.boards.map(
      (board, index) => new Board(board, index, sent, base?.boards[index] ?? base?.boards[0]),
    );
    this.count = sent.steps.length / 3;
    this.hasQuestions = sent.templates.some(({ ask }) => ask);
  }

  /** An earlier scene's best path, if it is another one through the same nodes. @param {Scene} earlier */
  ghostOf(earlier) {
    const [now, before] = [this, earlier].map(({ boards }) => boards[0].sent);
    const isComparable = ["origin", "count", "height"].every(
      (key) => Reflect.get(now, key) === Reflect.get(before, key),
    );
    return isComparable && now.path && now.path !== before.path ? (before.path ?? "") : "";
  }

  /** Where a step is. @param {number} index */
  locate(index) {
    const [which, layer, node] = this.sent.steps.slice(3 * index, 3 * index + 3);
    const template = this.sent.templates[which];
    const board = this.boards[template.board];
    return { template, board, layer, node, moment: board.moment(template.phase, layer, node) };
  }

  /** @param {number} index */
  step(index) {
    const { template, board, layer, node, moment } = this.locate(index);
    const { phase, part, traces, fans, edge, each } = template;
    const [lines, fill] = [board.linesOf(layer).arithmetic, this.filler(index)];
    const focus = node < 0 ? null : pair(layer, node);
    const isAtANode = focus !== null && AT_A_NODE.includes(phase);
    const terms = !isAtANode ? [] : fans ? this.fanned(board, focus) : board.terms(focus);
    const gap = Math.max(1, board.sent.direction > 0 ? layer : layer + 1);
    const isQuiet = !isAtANode && !(["drop", "fade"].includes(phase) && lines);
    return {
      index,
      moment,
      board,
      part,
      phase,
      layer,
      hasTime: !["intro", "done"].includes(phase),
      /** Whether it has arithmetic to zoom in on. */
      isAtANode: isAtANode || Boolean(each),
      isAtTheEdge: Boolean(edge),
      focus,
      say: fill(template.say),
      discreet: template.discreet,
      rule: template.rule ?? lines?.rule ?? "",
      lines: each
        ? board.namesIn(layer).map((_, k) => this.filler(index, k)(each))
        : template.lines.map(fill),
      /** @type {Arithmetic | null} */
      arithmetic:
        focus && terms.length ? { place: focus, head: fill(lines?.head ?? ""), terms } : null,
      judged: phase !== "offer",
      /** The layers whose incoming edges need room for labels. */
      wide: isQuiet ? [] : fans ? [layer, layer + 1] : [gap],
      /** The best path shows from this layer on. */
      traced: phase === "done" ? 0 : layer - (traces ?? -Infinity),
      parameters: isAtANode
        ? parametersInUse(board, focus, phase)
        : each
          ? parametersOfStage(board, layer, phase)
          : [],
    };
  }

  /** The longest stride that stops at a step. @param {number} index */
  stop(index) {
    if (index <= 0 || index >= this.count - 1) return BY_COLUMN;
    const [here, next] = [this.locate(index), this.locate(index + 1)];
    const isFilling = !["intro", "trace", "done"].includes(here.template.phase);
    const goesOn = isFilling && here.board === next.board && here.layer === next.layer;
    if (!goesOn || ["trace", "done"].includes(next.template.phase)) return BY_COLUMN;
    return here.node === next.node && here.node >= 0 ? BY_STEP : BY_NODE;
  }

  /** What the next step decides, if it is a choice. @param {number} index @returns {Question | null} */
  question(index) {
    const next = index + 1 < this.count ? this.locate(index + 1) : null;
    if (!next?.template.ask) return null;
    const { board, layer, node, template } = next;
    const onEdges = template.phase !== "trace";
    /** @type {Place} */
    const about = onEdges ? [layer, node] : [layer + 1, board.onPath(layer + 1)];
    const terms = board.terms(about);
    const right = terms.filter(({ fate }) => fate !== "cut").map(({ place }) => place);
    /** @type {Place[]} */
    const options = onEdges
      ? terms.map(({ place }) => place)
      : board.namesIn(layer).map((_, k) => [layer, k]);
    const prompt = this.filler(index + 1)(template.ask ?? "");
    return options.length > 1 && right.length ? { prompt, options, right, onEdges, about } : null;
  }

  /** The last step that does not come after a moment. @param {number} moment */
  stepAt(moment) {
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.locate(middle).moment <= moment) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The first step that passes a test, or -1. @param {(step: ReturnType<Scene["locate"]>) => unknown} test */
  find(test) {
    for (let index = 0; index < this.count; index++) if (test(this.locate(index))) return index;
    return -1;
  }

  /** The terms that the earlier boards gave the node of this time and state. @param {Board} board @param {Place} place */
  fanned(board, [layer, node]) {
    return this.boards.slice(0, board.index).flatMap((other) => {
      const shift = other.sent.origin - board.sent.origin;
      return other.terms([layer - shift, node]).map((term) => ({
        ...term,
        place: pair(term.place[0] + shift, term.place[1]),
      }));
    });
  }

  /** What fills the ‹slots› of a step's template. Their texts are never searched for more. @param {number} index */
  filler(index, node = this.locate(index).node) {
    const { board, layer, template } = this.locate(index);
    const stage = template.each ? template.phase : "settle";
    const { values, arithmetic: lines, t } = board.linesOf(layer, stage);
    const time = board.sent.origin + layer + 1;
    const text = (/** @type {Grid | undefined} */ grid) => board.text(grid, t, node);
    const fates = () => [...board.fates([layer, node])];
    const before = () => board.namesIn(layer - board.sent.direction);
    /** @type {Record<string, () => string | number>} */
    const slots = {
      t: () => time,
      "t−1": () => time - 1,
      "t+1": () => time + 1,
      i: () => node + 1,
      j: () => fates().indexOf("k") + 1,
      k: () => board.onPath(layer + 1) + 1,
      state: () => board.namesIn(layer)[node],
      source: () => before()[fates().indexOf("k")],
      onward: () => board.namesIn(layer + 1)[board.onPath(layer + 1)],
      tied: () =>
        before()
          .filter((_, j) => "kt".includes(fates()[j]))
          .join(this.labels.and),
      count: () => board.terms([layer, node]).length,
      symbol: () => board.heading(layer).label,
      next_symbol: () => board.heading(layer + 1).label,
      value: () => text(values),
      combined: () => text(lines?.combined),
      divisor: () => text(lines?.outside.at(-1)?.texts),
      sum() {
        const factors = (/** @type {number} */ j) =>
          lines?.inside.map(({ texts }) => board.text(texts, t, node, j)) ?? [];
        return before()
          .map((_, j) => board.product(factors(j)))
          .join(" + ");
      },
      product() {
        const outside = lines?.outside.map(({ texts }) => text(texts)) ?? [];
        if (lines?.operation === "quotient") outside.pop();
        return board.product(lines?.inside.length ? [text(lines.combined), ...outside] : outside);
      },
      merge() {
        const at = unpacked(board.sent.pruning?.merged, layer);
        const name = board.namesIn(at)[unpacked(board.sent.pruning?.trunk, at)];
        return board.heading(at).title ? `${name} (${board.heading(at).title})` : name;
      },
    };
    return (/** @type {string} */ template) =>
      template.replace(/‹(.*?)›/g, (_, name) =>
        String(this.sent.details[index]?.[name] ?? slots[name]()),
      );
  }
}
