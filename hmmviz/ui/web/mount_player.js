// The trellis on a page.

import { Player } from "../../player/web/player.js";
import { theDesk } from "./desk.js";
import { hosted, leaving } from "./hosting.js";
import { theTab } from "./tab.js";

/** @param {import("./hosting.js").Component} component */
export default function (component) {
  const player = hosted(Player, component, {
    moveWindow: (time) => theTab().post({ kind: "MoveWindow", time }, 0),
    observe: (time, symbol) =>
      theTab().post({ kind: "ChangeObservation", time, symbol }, theTab().copy?.revision ?? 0),
  });
  theDesk().player = player;
  return leaving(player);
}
