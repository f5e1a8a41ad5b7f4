// "Copy link" and the problem file. Only the browser knows the address that it came by.

import { button, copyFrom, html } from "../../player/web/dom.js";
import { saveButton } from "./saving.js";
import { theTab } from "./tab.js";

const LOOPBACK = /^(127\.|\[::1\]$|0\.0\.0\.0$|(.*\.)?localhost$)/;

/** @param {Record<string, string>} labels */
function linkRow(labels) {
  const field = html("input", { readonly: true, "aria-label": labels.link });
  theTab()
    .upToDate()
    .then(() => (field.value = theTab().link));
  const copy = button(
    { class: "primary" },
    () => {
      if (copyFrom(field)) copy.textContent = labels.copied;
    },
    labels.copy,
  );
  return html("div", { class: "link" }, field, copy);
}

/** @param {{data: {linkable: boolean, labels: Record<string, string>}, parentElement: ShadowRoot}} component */
export default function ({ data: { linkable, labels }, parentElement }) {
  if (parentElement.querySelector(".fields")) return;
  parentElement.append(
    html(
      "div",
      { class: "fields share" },
      linkable ? linkRow(labels) : html("p", { class: "warning" }, labels.too_big),
      linkable &&
        LOOPBACK.test(location.hostname) &&
        html("p", { class: "faint" }, labels.loopback),
      saveButton(labels.save),
    ),
  );
}
