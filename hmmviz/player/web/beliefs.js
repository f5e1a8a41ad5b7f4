// Filtering's nodes are bars. The step's own column shows the stage that it has reached.

import { DARKEST_SHADE, unpacked } from "./board.js";
import { svg } from "./dom.js";
import { textWidth } from "./layout.js";

/** @import {Layout} from "./layout.js" */
/** @import {Frame} from "./scene.js" */

const EARLIER_STAGE = /** @type {Record<string, string>} */ ({ judge: "offer", settle: "judge" });

/** @param {Frame} frame @param {Layout} layout @param {number[]} visible */
export function drawBeliefs({ board, step, scene }, layout, visible) {
  const [width, tallest] = [0.8 * layout.nodeWidth, layout.rowHeight - 26];
  /** @param {number} layer @param {number} node @param {string} phase */
  const stage = (layer, node, phase) => {
    const { values, shades, t } = board.linesOf(layer, phase);
    const shade = shades
      ? unpacked(shades, t * board.height + node)
      : board.read(board.sent.shades, layer, node);
    return {
      text: board.text(values, t, node),
      size: (tallest * Math.max(0, shade)) / DARKEST_SHADE,
    };
  };
  const bars = visible.flatMap((layer) =>
    scene.colours.map(([fill], node) => {
      const [x, floor] = [layout.x(layer), layout.y(node) + layout.rowHeight / 2 - 4];
      const box = (/** @type {number} */ height) => ({
        x: x - width / 2,
        y: floor - height,
        width,
        height,
      });
      const isNow = step.hasTime && layer === step.layer && step.phase !== "fade";
      const isKnown = isNow || board.settledAt(layer, node) <= step.moment;
      const { text, size } = stage(layer, node, isNow ? step.phase : "settle");
      const before = isNow && EARLIER_STAGE[step.phase];
      const shrink = Math.min(1, (layout.pitch - 6) / textWidth(text, 15, layout.family));
      return svg(
        "g",
        { class: "belief", "data-node": `${layer},${node}` },
        svg("rect", { ...box(tallest), class: isNow ? "room now" : "room" }),
        isKnown && svg("rect", { ...box(size), fill }),
        before && svg("rect", { ...box(stage(layer, node, before).size), class: "before" }),
        isKnown &&
          svg(
            "text",
            { x, y: floor - size - 10, class: "value", style: `font-size: ${15 * shrink}px` },
            text,
          ),
      );
    }),
  );
  return svg("g", {}, ...bars);
}
