import { Player } from "./player.js";
import { standAlone } from "./standalone.js";

standAlone(Player);
