import { Trainer } from "./training.js";
import { standAlone } from "./standalone.js";

standAlone(Trainer);
