// The player in a file of its own, or in a notebook. unpack.js has unpacked the scene.

import { Player, freshMemory } from "./player.js";
import { Scene } from "./scene.js";

const page = /** @type {HTMLElement} */ (document.querySelector("[data-scene]"));
const requested = parseInt(new URLSearchParams(location.search).get("step") ?? "", 10);
const darkness = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => {
  document.documentElement.dataset.theme = darkness.matches ? "dark" : "light";
};
darkness.addEventListener("change", followTheme);
followTheme();
page.querySelector(".no-scripts")?.remove();
new Player(
  page,
  new Scene(JSON.parse(page.dataset.scene ?? "")),
  freshMemory(),
  requested >= 0 ? requested : Infinity,
);
