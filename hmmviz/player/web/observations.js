// A click on an observation above the trellis changes it.

import { button, html } from "./dom.js";

/** @import {Player} from "./player.js" */

const MOST_CYCLED = 6;

/** Few symbols take turns, and many are offered in a list. @param {Player} player @param {number} layer @param {number} x */
export function changeObservation(player, layer, x) {
  const [{ time }, { symbols = [] }] = [player.frame().board.heading(layer), player.scene.sent];
  if (time === undefined) return;
  if (symbols.length <= MOST_CYCLED) return player.host.observe?.(time, null);
  const choices = symbols.map((symbol) =>
    button(
      {},
      () => {
        player.host.observe?.(time, symbol);
        list.remove();
      },
      symbol,
    ),
  );
  const style = `left: min(${Math.round(x)}px, 100% - 18em)`;
  const popover = html("div", { class: "popover", style }, ...choices);
  const list = html(
    "details",
    { class: "symbols", open: true },
    html("summary", { hidden: true }),
    popover,
  );
  list.addEventListener("toggle", () => list.open || list.remove());
  player.stage.element.after(list);
}
