// Which nodes, edges and entries of the model belong together.

import { NO_COLUMN, WHOLE_ROW, itemAt, pair } from "./board.js";

/** @import {Board, Grid, Place} from "./board.js" */
/** @import {Frame} from "./scene.js" */
/** @typedef {{table: string, row: number, column: number}} Parameter -1 stands for all. */
/** @typedef {{places: Place[], edges: [Place, Place][], parameters: Parameter[], shift: number}} Partners `shift` is the time of layer 0. */

/** The model's entries that a node has used by a phase. @param {Board} board @param {Place} place @param {string} phase @returns {Parameter[]} */
export function parametersInUse(board, place, phase) {
  const { arithmetic, t } = board.linesOf(place[0]);
  if (!arithmetic) return [];
  const winner = phase === "offer" ? -1 : board.fates(place).indexOf("k");
  const index = (/** @type {Grid} */ grid) =>
    winner < 0 && grid.shape[2] > 1 ? -1 : itemAt(grid, t, place[1], Math.max(0, winner));
  const factors = [...arithmetic.inside, ...(phase === "settle" ? arithmetic.outside : [])];
  return factors.flatMap(({ table, rows, columns }) =>
    table && rows && columns ? { table, row: index(rows), column: index(columns) } : [],
  );
}

/** The same for a stage of filtering, which is about every state. @param {Board} board @param {number} layer @param {string} phase @returns {Parameter[]} */
export function parametersOfStage(board, layer, phase) {
  if (phase === "judge") return [{ table: "emission", row: -1, column: board.emittedIn(layer) }];
  return phase === "offer" ? [{ table: layer ? "transition" : "start", row: -1, column: -1 }] : [];
}

/** @param {Frame} frame @param {Place} place @returns {Partners} */
export function partnersOfNode({ board, step }, place) {
  const [layer, node] = place;
  const isKnown = board.settledAt(layer, node) <= step.moment;
  const source = isKnown ? board.pointer(layer, node) : -1;
  const used = isKnown ? parametersInUse(board, place, "settle") : [];
  const emission = { table: "emission", row: node, column: board.emittedIn(layer) };
  return {
    places: [place],
    edges: source < 0 || layer === 0 ? [] : [[pair(layer - 1, source), place]],
    parameters: used.length || emission.column === NO_COLUMN ? used : [emission],
    shift: board.sent.origin,
  };
}

/** @param {Frame} frame @param {Parameter} parameter @returns {Partners} */
export function partnersOfParameter({ board, step }, parameter) {
  const { table, row, column } = parameter;
  /** @type {Partners} */
  const found = { places: [], edges: [], parameters: [parameter], shift: board.sent.origin };
  for (let layer = 0; layer < board.count; layer++) {
    const { time } = board.heading(layer);
    const isStart = board.isPrior(0) ? layer === 0 : time === 0;
    if (table === "start" && isStart) found.places.push([layer, column]);
    if (table === "emission" && [column, WHOLE_ROW].includes(board.emittedIn(layer)))
      found.places.push([layer, row]);
    if (table === `graph.${layer - 1}`)
      found.edges.push([pair(layer - 1, row), pair(layer, column)]);
    if (table !== "transition" || layer === 0 || !board.isOfStates(layer - 1)) continue;
    if (time === undefined ? column !== board.height : column === board.height) continue;
    const target = pair(layer, time === undefined ? 0 : column);
    found.edges.push([pair(layer - 1, row), target]);
    const isKnown = board.settledAt(...target) <= step.moment;
    if (!board.sent.pruning || (isKnown && board.pointer(...target) === row))
      found.places.push(target);
  }
  return found;
}

/** @param {Parameter[]} parameters @param {string} table @param {number} row @param {number} column */
export function isAmong(parameters, table, row, column) {
  return parameters.some(
    (each) =>
      each.table === table && [row, -1].includes(each.row) && [column, -1].includes(each.column),
  );
}
