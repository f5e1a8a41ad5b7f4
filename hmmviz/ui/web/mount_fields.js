// Grids, names and text as plain inputs. hmmviz/ui/fields.py describes the data.

import { Editor } from "./editor.js";

/** @param {{data: import("./editor.js").Data, parentElement: ShadowRoot & {editor?: Editor}}} component */
export default function ({ data, parentElement }) {
  parentElement.editor ??= new Editor(parentElement);
  parentElement.editor.update(data);
}
