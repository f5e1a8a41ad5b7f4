// The practice sheet on its page.

import { Sheet } from "../../player/web/sheet.js";
import { guardAnswers } from "./desk.js";
import { watchSidebar } from "./streamlit_fixes.js";
import { theTab } from "./tab.js";

/** @param {string} page @param {string} query */
function link(page, query) {
  const address = new URLSearchParams(theTab().copy?.address ?? "");
  return `${location.pathname.replace(/practice\/?$/, page)}?${address}&${query}`;
}

/** @param {{data: Uint8Array, setStateValue: Function, parentElement: ShadowRoot & {shown?: string, sheet?: Sheet, ticket?: number, send?: Function}}} component */
export default function ({ data, setStateValue, parentElement: parent }) {
  const [heading, json] = new TextDecoder().decode(data).split("\n");
  const { ticket, follows } = JSON.parse(heading);
  parent.send = setStateValue;
  if (parent.shown !== json) {
    const scene = JSON.parse(json);
    let sent = "{}";
    const follow = (/** @type {Record<string, number>} */ values) => {
      if (sent === JSON.stringify(values)) return;
      sent = JSON.stringify(values);
      parent.ticket = Math.random();
      parent.send?.("entries", { identity: scene.identity, values, ticket: parent.ticket });
    };
    if (!parent.sheet)
      watchSidebar((isOpen) => parent.host.toggleAttribute("data-beside-editor", isOpen));
    parent.sheet?.root.remove();
    Object.assign(parent, {
      shown: json,
      sheet: new Sheet(parent, scene, null, null, { follow, link }),
    });
    // The example's note may give the answer away.
    parent.host.toggleAttribute("data-unfinished", true);
    guardAnswers();
  }
  if (ticket === parent.ticket) parent.sheet?.mark(follows);
  return guardAnswers;
}
