// Predict, then reveal: the questions answered so far, and how far the student may go.

import { samePlace } from "./board.js";

/** @import {Place} from "./board.js" */
/** @import {Scene} from "./scene.js" */

export class Practice {
  /**
   * @param {Scene} scene
   * @param {Practice | null} earlier Its answers stand, up to the first question that has changed.
   */
  constructor(scene, earlier = null) {
    this.scene = scene;
    this.asked = [...Array(scene.count).keys()].filter((index) => scene.question(index));
    /** @type {Map<number, {pick: Place, right: boolean}>} */
    this.answers = new Map();
    if (earlier) this.carryOver(earlier);
  }

  /** @param {Practice} earlier */
  carryOver(earlier) {
    for (const [index, answer] of earlier.answers) {
      const now = this.asked[this.answers.size];
      if (now === undefined || earlier.gist(index) !== this.gist(now)) return;
      this.answers.set(now, answer);
    }
  }

  /** The answers so far, for an address. */
  get picks() {
    return [...this.answers.values()].map(({ pick }) => pick[1]).join(".");
  }

  /** @param {string} picks */
  replay(picks) {
    for (const node of picks ? picks.split(".") : []) {
      const options = this.scene.question(this.asked[this.answers.size] ?? Infinity)?.options;
      const pick = options?.find((place) => place[1] === Number(node));
      if (!pick) return;
      this.answer(this.limit, pick);
    }
  }

  /** A question without its wording. @param {number} index */
  gist(index) {
    const question = this.scene.question(index);
    return JSON.stringify([this.scene.locate(index).moment, question?.options, question?.right]);
  }

  /** The furthest step that may be shown: that of the first open question. */
  get limit() {
    return this.asked[this.answers.size] ?? this.scene.count - 1;
  }

  get score() {
    const right = [...this.answers.values()].filter((answer) => answer.right).length;
    return { right, answered: this.answers.size, total: this.asked.length };
  }

  /** @param {number} index */
  questionAt(index) {
    return this.answers.has(index) ? null : this.scene.question(index);
  }

  /** @param {number} index @param {Place} pick */
  answer(index, pick) {
    const right = this.scene.question(index)?.right.some((place) => samePlace(place, pick));
    this.answers.set(index, { pick, right: Boolean(right) });
  }
}
