// One picture of a scene: its layers of nodes, and the edges between them. hmmviz/player/scene.py
// describes what is sent. Whatever happens to a node or an edge has a moment, a number that rises
// through the story, so any frame is a function of its step's moment.

/** @typedef {[number, number]} Place A layer and a node in it. */
/** @typedef {{shape: number[], items: number[]}} Grid Over [time, i, j]. */
/** @typedef {{texts: Grid, table?: string, rows?: Grid, columns?: Grid}} Factor */
/**
 * @typedef {object} Lines
 * @property {number} layer
 * @property {string} operation
 * @property {string} rule
 * @property {string} head
 * @property {Grid} values
 * @property {string} shades
 * @property {Grid} combined
 * @property {Grid} terms
 * @property {string} fates
 * @property {Factor[]} inside
 * @property {Factor[]} outside
 * @property {Grid} [notes]
 */
/**
 * @typedef {object} SentBoard
 * @property {number} origin
 * @property {number} direction
 * @property {number} height
 * @property {string[] | null} rows
 * @property {{label: string, title?: string, names?: string[]}[]} layers
 * @property {Lines[]} lines
 * @property {{fades: string, merged: string, trunk: string, dropped: string}} [pruning]
 * @property {string} [path]
 */
/**
 * @typedef {object} BoardNode
 * @property {number} row
 * @property {string} name
 * @property {number | undefined} state Picks its colour.
 * @property {string} value
 * @property {number} pointer The node that its survivor came from, or -1.
 * @property {boolean} dead
 * @property {number} at When its value appears.
 * @property {number} drop When a beam gives it up.
 * @property {number} fade When it turns out to lead nowhere.
 */
/**
 * @typedef {object} Edge From the layer before.
 * @property {number} source
 * @property {number} target
 * @property {string} fate
 * @property {string} weight
 * @property {number} at When its fate is decided.
 * @property {number} fade
 */
/** @typedef {{place: Place, factors: string, value: string, fate: string}} Term */

export const PHASES = ["intro", "offer", "judge", "settle", "drop", "fade", "trace", "done"];
const SECTIONS = [0, 1, 1, 1, 1, 1, 2, 3];
const FATES = /** @type {Record<string, string>} */ ({ k: "keep", t: "tie", c: "cut", s: "sum" });
const [TIMES, NODES] = [2 ** 25, 2 ** 12];
const PACKED_ZERO = "1".charCodeAt(0);

/** @param {string | undefined} packed @param {number} index */
export function unpacked(packed, index) {
  return packed && index >= 0 && index < packed.length
    ? packed.charCodeAt(index) - PACKED_ZERO
    : -1;
}

/** @param {Grid} grid @param {number} t @param {number} i */
export function itemAt({ shape: [times, states, sources = 1], items }, t, i, j = 0) {
  return items[((t % times) * states + (i % states)) * sources + (j % sources)];
}

export class Board {
  /** @param {SentBoard} sent @param {number} index @param {{texts: string[], times: string}} scene */
  constructor(sent, index, scene) {
    this.sent = sent;
    this.index = index;
    this.scene = scene;
    this.rows = sent.rows;
    this.count = sent.layers.length;
    /** @type {Map<number, BoardNode[]>} */
    this.knownNodes = new Map();
    /** @type {Map<number, Edge[]>} */
    this.knownEdges = new Map();
  }

  /** It names the same place in the next scene after an edit. @param {string} phase @param {number} layer */
  moment(phase, layer, node = -1) {
    const rank = PHASES.indexOf(phase);
    const [section, time] = [SECTIONS[rank], this.sent.origin + layer];
    const order = TIMES / 2 + [0, this.sent.direction * time, -time, 0][section];
    const within = section === 1 && node >= 0 ? node : NODES - 1;
    return (((this.index * 4 + section) * TIMES + order) * NODES + within) * PHASES.length + rank;
  }

  /** @param {number} layer */
  heading(layer) {
    const { label, title } = this.sent.layers[layer];
    const time = title === undefined ? this.sent.origin + layer : undefined;
    return { label, time, title: title ?? `t = ${this.sent.origin + layer + 1}` };
  }

  /** @param {number} layer */
  namesIn(layer) {
    return this.sent.layers[layer]?.names ?? this.rows ?? [];
  }

  /** The derivation of a layer, and which of its times that is. @param {number} layer */
  linesOf(layer) {
    const lines = this.sent.lines.find(
      (each) => each.layer <= layer && layer < each.layer + each.values.shape[0],
    );
    return lines && { lines, t: layer - lines.layer };
  }

  /** @param {Grid} grid @param {number} t @param {number} i */
  text(grid, t, i, j = 0) {
    return this.scene.texts[itemAt(grid, t, i, j)];
  }

  /** @param {string[]} factors */
  product(factors) {
    return factors.join(this.scene.times).replaceAll("+ −", "− ");
  }

  /** A letter for each edge into a node: see `SceneLines.fates`. @param {Place} place */
  fates([layer, node]) {
    const found = this.linesOf(layer);
    if (!found) return "";
    const [, states, sources] = found.lines.terms.shape;
    const first = (found.t * states + node) * sources;
    return found.lines.fates.slice(first, first + sources);
  }

  /** The possible terms of a node's sum or maximum. @param {Place} place @returns {Term[]} */
  terms(place) {
    const [[layer, i], found] = [place, this.linesOf(place[0])];
    return [...this.fates(place)].flatMap((letter, j) => {
      if (!found || !FATES[letter]) return [];
      const { lines, t } = found;
      const factors = lines.inside.map(({ texts }) => this.text(texts, t, i, j));
      return {
        place: [layer - this.sent.direction, j],
        factors: factors.length > 1 ? this.product(factors) : "",
        value: this.text(lines.terms, t, i, j),
        fate: FATES[letter],
      };
    });
  }

  /** The best path's node in a layer. The node after its last is the result's. @param {number} layer */
  onPath(layer) {
    const { path } = this.sent;
    return layer === path?.length ? 0 : unpacked(path, layer);
  }

  /** @param {number} layer @returns {BoardNode[]} */
  nodes(layer) {
    return remembered(this.knownNodes, layer, () => {
      const { pruning, height, layers } = this.sent;
      const [names, found] = [this.namesIn(layer), this.linesOf(layer)];
      const hasStates = this.rows ? !layers[layer].names : Boolean(layers[layer].title);
      return names.map((name, node) => {
        const dead = found && unpacked(found.lines.shades, found.t * names.length + node) < 0;
        const fades = unpacked(pruning?.fades, layer * height + node);
        const dropped = unpacked(pruning?.dropped, layer * height + node) > 0;
        const isGiven = found?.lines.operation === "given";
        return {
          row: node + (height - names.length) / 2,
          name,
          state: hasStates ? node : undefined,
          value: found ? this.text(found.lines.values, found.t, node) : "",
          pointer: dead ? -1 : this.fates([layer, node]).indexOf("k"),
          dead: Boolean(dead),
          at: this.moment(isGiven ? "intro" : "settle", layer, node),
          drop: dropped ? this.moment(isGiven ? "intro" : "drop", layer) : Infinity,
          fade: fades < 0 ? Infinity : this.moment("fade", fades),
        };
      });
    });
  }

  /** @param {Place} place */
  node([layer, node]) {
    return this.nodes(layer)[node];
  }

  /** The edges between a layer and the one before. @param {number} layer @returns {Edge[]} */
  edges(layer) {
    return remembered(this.knownEdges, layer, () => {
      const isForward = this.sent.direction > 0;
      const owner = isForward ? layer : layer - 1;
      const found = this.linesOf(owner);
      return this.nodes(owner).flatMap((node, i) =>
        [...this.fates([owner, i])].flatMap((letter, j) => {
          if (!found || letter === ".") return [];
          const { lines, t } = found;
          return {
            source: isForward ? j : i,
            target: isForward ? i : j,
            fate: FATES[letter] ?? "cut",
            weight: this.rows ? "" : this.text(lines.inside[1].texts, t, i, j),
            at: this.moment(lines.operation === "sum" ? "offer" : "judge", owner, i),
            fade: Math.min(
              node.fade,
              node.drop,
              node.dead && this.sent.pruning ? node.at : Infinity,
            ),
          };
        }),
      );
    });
  }
}

/** @template T @param {Map<number, T>} known @param {number} key @param {() => T} make */
function remembered(known, key, make) {
  if (!known.has(key)) known.set(key, make());
  return /** @type {T} */ (known.get(key));
}

/** @param {Place | null} a @param {Place | null} b */
export function samePlace(a, b) {
  return a !== null && b !== null && a[0] === b[0] && a[1] === b[1];
}
