// What the editor and the player know of each other. Each is a module of its own, so they meet on
// the window.

import { Frames } from "./frames.js";

/** @import {Player} from "../../player/web/player.js" */
/** @import {Editor} from "./editor.js" */
/** @typedef {{player: Player | null, editors: Set<Editor>, frames: Frames}} Desk */

export function theDesk() {
  const page = /** @type {{hmmvizDesk?: Desk}} */ (window);
  page.hmmvizDesk ??= { player: null, editors: new Set(), frames: new Frames() };
  return page.hmmvizDesk;
}

/** The player on this page, if it has one. */
export function thePlayer() {
  const { player } = theDesk();
  return player?.root.isConnected ? player : null;
}

/** @param {import("../../player/web/partners.js").Parameter[]} parameters */
export function lightEditors(parameters) {
  const { editors } = theDesk();
  for (const editor of editors) {
    if (editor.root.isConnected) editor.light(parameters);
    else editors.delete(editor);
  }
}

/** app.css hides the answers outside a player until its last step, and dims them in a drag. */
export function guardAnswers() {
  const root = document.documentElement;
  const hides = root.toggleAttribute("data-hides-answers", isAny("[data-unfinished]"));
  root.toggleAttribute("data-dims-answers", !hides && isAny("[data-dragging]"));
}

/** @param {string} selector */
function isAny(selector) {
  return document.querySelector(selector) !== null;
}
