// A player in a file of its own, or in a notebook. unpack.js has unpacked the scene.

import { freshMemory } from "./stepper.js";

/** @param {new (parent: ParentNode, scene: any, memory: import("./stepper.js").Memory, address: URLSearchParams, host: {}) => unknown} Kind */
export function standAlone(Kind) {
  const page = /** @type {HTMLElement} */ (document.querySelector("[data-scene]"));
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => {
    document.documentElement.dataset.theme = darkness.matches ? "dark" : "light";
  };
  darkness.addEventListener("change", follow);
  follow();
  page.querySelector(".no-scripts")?.remove();
  const address = new URLSearchParams(location.search || page.dataset.opening);
  new Kind(page, JSON.parse(page.dataset.scene ?? ""), freshMemory(), address, {});
}
