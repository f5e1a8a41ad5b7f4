// The generating model on its page.

import { Generator } from "../../player/web/generator.js";
import { hosted, leaving } from "./hosting.js";

/** @param {import("./hosting.js").Component} component */
export default function (component) {
  return leaving(hosted(Generator, component, {}));
}
