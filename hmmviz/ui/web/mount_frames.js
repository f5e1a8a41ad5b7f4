// Carries a slider's requests for frames, and their answers. It draws nothing.

import { theDesk } from "./desk.js";
import { sendAtOnce } from "./streamlit_fixes.js";

/** @param {{data: Uint8Array, setTriggerValue: Function}} component */
export default function ({ data, setTriggerValue }) {
  const { frames } = theDesk();
  frames.send = (request) => sendAtOnce(() => setTriggerValue("request", request));
  frames.receive(JSON.parse(new TextDecoder().decode(data)));
}
