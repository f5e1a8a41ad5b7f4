// The player inside a Streamlit page. Python is told of no step: stepping costs no traffic.

import { Player, freshMemory } from "../../player/web/player.js";
import { Scene } from "../../player/web/scene.js";
import { lightEditors, theDesk } from "./desk.js";
import { isDialogOpen, isMenuFocused } from "./streamlit_fixes.js";
import { theTab } from "./tab.js";

/** @import {Memory} from "../../player/web/player.js" */

const REMEMBERED_PLAYERS = 20;

/** The player leaves the page while a row is off, so its place is kept on the window. @param {string} identity */
function memoryOf(identity) {
  const page = /** @type {{hmmvizMemories?: Map<string, Memory>}} */ (window);
  page.hmmvizMemories ??= new Map();
  const memories = page.hmmvizMemories;
  const memory = memories.get(identity) ?? freshMemory();
  memories.delete(identity);
  memories.set(identity, memory);
  if (memories.size > REMEMBERED_PLAYERS) memories.delete([...memories.keys()][0]);
  return memory;
}

/** @param {Player} player */
function tellThePage(player) {
  // app.css hides the answers outside the player until its last step, and dims them in a drag.
  const isUnfinished = player.index < player.scene.count - 1;
  const { host } = /** @type {ShadowRoot} */ (player.root.getRootNode());
  host.toggleAttribute("data-unfinished", isUnfinished);
  host.toggleAttribute("data-dragging", player.previewed !== null);
  theTab().note("step", isUnfinished ? String(player.index) : null);
}

/** The step in the address belongs to the first picture shown. Any other opens on its last. */
function openingStep() {
  const { opening } = theTab();
  const step = parseInt(opening.get("step") ?? "", 10);
  opening.delete("step");
  return step >= 0 ? step : Infinity;
}

/** @type {import("../../player/web/player.js").Host} */
const HOST = {
  moveWindow: (time) => theTab().post({ kind: "MoveWindow", time }, 0),
  observe: (time, symbol) =>
    theTab().post({ kind: "ChangeObservation", time, symbol }, theTab().copy?.revision ?? 0),
  light: lightEditors,
  onChange: tellThePage,
  isCovered: isDialogOpen,
};

/**
 * `data` is two lines of JSON: which picture this is, and its scene.
 * @param {{data: Uint8Array, parentElement: ShadowRoot & {shown?: string, player?: Player}}} component
 */
export default function ({ data, parentElement: parent }) {
  const [heading, json] = new TextDecoder().decode(data).split("\n");
  const { identity, isStale } = JSON.parse(heading);
  if (parent.shown !== identity + json) {
    parent.shown = identity + json;
    const [scene, memory] = [new Scene(JSON.parse(json)), memoryOf(identity)];
    if (parent.player) parent.player.load(scene, memory, Infinity);
    else parent.player = new Player(parent, scene, memory, openingStep(), HOST);
    // After a choice from a menu, the next arrow key should step.
    if (isMenuFocused()) parent.player.root.focus({ preventScroll: true });
  }
  theDesk().player = parent.player ?? null;
  parent.player?.root.toggleAttribute("data-stale-scene", isStale);
  parent.player?.markStale(isStale);
  return () => parent.player?.root.isConnected || lightEditors([]);
}
