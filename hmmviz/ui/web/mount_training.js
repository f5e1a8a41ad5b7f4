// A training run on its page, beside plotly's curve.

import { Trainer } from "../../player/web/training.js";
import { hosted, leaving } from "./hosting.js";
import { markOnChart } from "./streamlit_fixes.js";
import { theTab } from "./tab.js";

/** @param {import("./hosting.js").Component} component */
export default function (component) {
  const { parentElement } = component;
  const adopt = (/** @type {number} */ iteration) =>
    theTab().post(
      { kind: "AdoptModel", token: parentElement.token, iteration },
      theTab().copy?.revision ?? 0,
    );
  return leaving(hosted(Trainer, component, { adopt, mark: (x) => markOnChart("curve", x) }));
}
