import { Generator } from "./generator.js";
import { standAlone } from "./standalone.js";

standAlone(Generator);
