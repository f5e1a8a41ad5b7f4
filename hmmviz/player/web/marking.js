// The verdict on one entry, from the values that Python has prepared.

import { isRounded, typedNumber } from "./typed.js";

/** @typedef {number | number[]} Value A number, or the states that would be right. */
/** @typedef {{value: Value | null, sources: string[], mistakes: [string, Value][]}} Prepared */
/** @typedef {Prepared & {name: string, rule: string, work: string, answer: string, page: string, query: string, isLog: boolean}} Question */
/** @typedef {{kind: "" | "right" | "follows" | "wrong" | "unread" | "rough", mistakes: string[], source?: string}} Verdict */

/** A state by its name, or else by its number from 1. @param {string} text @param {string[]} states */
export function stateNamed(text, states) {
  const plain = (/** @type {string} */ name) => name.normalize("NFKC").trim().toLowerCase();
  const found = [states.indexOf(text), states.map(plain).indexOf(plain(text))].find((k) => k >= 0);
  const number = Number(plain(text));
  return found ?? (Number.isInteger(number) && states[number - 1] ? number - 1 : -1);
}

/** An entry as Python wants it: a state's index, or a number that is no log. @param {string} text @param {Question} question @param {string[]} states @param {number} unit */
export function entered(text, question, states, unit) {
  if (Array.isArray(question.value))
    return stateNamed(text, states) < 0 ? null : stateNamed(text, states);
  const typed = typedNumber(text);
  const isLog = question.isLog && typed && !isRounded(typed, question.value ?? NaN, 0);
  const value = typed && (isLog ? Math.exp(typed.value * unit) : typed.value);
  return Number.isFinite(value) ? value : null;
}

/**
 * @param {string} text @param {Question} question @param {Prepared | undefined} follows What her own earlier entries give.
 * @param {(key: string) => boolean} isOff @param {string[]} states @param {number} pageUnit @returns {Verdict}
 */
export function verdictOn(text, question, follows, isOff, states, pageUnit) {
  const [typed, state, unit] = [
    typedNumber(text),
    stateNamed(text, states),
    question.isLog ? pageUnit : 0,
  ];
  const gives = (/** @type {Value | null} */ value, fewest = 2) =>
    Array.isArray(value)
      ? value.includes(state)
      : value !== null && typed !== null && isRounded(typed, value, unit, fewest);
  if (!text.trim()) return { kind: "", mistakes: [] };
  if (Array.isArray(question.value) ? state < 0 : !typed) return { kind: "unread", mistakes: [] };
  if (gives(question.value)) return { kind: "right", mistakes: [] };
  if (follows && gives(follows.value)) {
    const source = follows.sources.find(isOff);
    // With no slip before it, only her own rounding was carried along.
    if (source || !Array.isArray(question.value))
      return { kind: source ? "follows" : "right", mistakes: [], source };
  }
  const fitting = [...question.mistakes, ...(follows?.mistakes ?? [])].filter(([, value]) =>
    gives(value),
  );
  const isNear = typed && (unit || Math.abs(typed.value / Number(question.value) - 1) < 0.25);
  if (!fitting.length && isNear && gives(question.value, 1)) return { kind: "rough", mistakes: [] };
  // Without Python's word on what follows from her entries, her arithmetic may well be right.
  if (!fitting.length && !follows)
    return { kind: "wrong", mistakes: [], source: question.sources.find(isOff) };
  return { kind: "wrong", mistakes: [...new Set(fitting.map(([code]) => code))] };
}
