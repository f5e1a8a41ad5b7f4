// The player inside a Streamlit page. Python is told of no step: stepping costs no traffic.

import { Player, freshMemory } from "../../player/web/player.js";
import { Scene } from "../../player/web/scene.js";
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
  // app.css hides the answers outside the player while this is set.
  const host = /** @type {ShadowRoot} */ (player.root.getRootNode()).host;
  host.toggleAttribute("data-practising", player.hidesAnswers);
  host.setAttribute("data-shown-step", String(player.index));
  theTab().note("step", player.index ? String(player.index) : null);
}

/** The step in the address belongs to the first picture that the visitor is shown. */
function openingStep() {
  const { opening } = theTab();
  const step = Math.floor(Number(opening.get("step"))) || 0;
  opening.delete("step");
  return step;
}

/**
 * `data` is two lines: which picture this is, and its scene. It is read at once, since anything
 * asynchronous would wait until plotly has drawn the charts under the player.
 * @param {{data: Uint8Array, parentElement: ShadowRoot & {shown?: string, player?: Player}}} component
 */
export default function ({ data, parentElement: parent }) {
  const text = new TextDecoder().decode(data);
  if (parent.shown === text) return;
  parent.shown = text;
  const [identity, json] = text.split("\n");
  const [scene, memory] = [new Scene(JSON.parse(json)), memoryOf(identity)];
  if (parent.player) {
    parent.player.load(scene, memory, 0);
  } else {
    parent.player = new Player(parent, scene, memory, openingStep(), {
      moveWindow: (time) => theTab().post({ kind: "MoveWindow", time }, 0),
      onChange: tellThePage,
      isCovered: isDialogOpen,
    });
  }
  // After a choice from a menu, the next arrow key should step.
  if (isMenuFocused()) parent.player.root.focus({ preventScroll: true });
}
