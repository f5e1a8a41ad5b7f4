import { Sheet } from "./sheet.js";
import { standAlone } from "./standalone.js";

standAlone(Sheet);
