// The answers to taps, which only the one who tapped sees.

import { byId } from "./dom.js";
import { withSizedEmoji } from "./formatting.js";

const TOAST_MILLISECONDS = 3000;
let timer;

export function showToast(text) {
  byId("toast").replaceChildren(...withSizedEmoji(text).filter(Boolean));
  clearTimeout(timer);
  timer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}

export function showAlert(text) {
  showToast("");
  byId("alert-text").textContent = text;
  if (!byId("alert").open) byId("alert").showModal();
}
