// Connects the tab to Streamlit. It draws nothing.

import {
  fetchAhead,
  followTheme,
  keepKeysInDialogs,
  sendAtOnce,
  tabIntoPopovers,
  translateStreamlit,
} from "./streamlit_fixes.js";
import { theTab } from "./tab.js";

followTheme();
keepKeysInDialogs();
tabIntoPopovers();

/** @param {{data: import("./tab.js").Report & {words?: [string, string][], plotly?: string}, setStateValue: Function}} component */
export default function ({ data, setStateValue }) {
  const tab = theTab();
  tab.send = (outbox) => sendAtOnce(() => setStateValue("outbox", outbox));
  tab.receive(data);
  if (data.plotly) fetchAhead(data.plotly);
  if (data.words) translateStreamlit(data.words);
}
