// What only the one who tapped sees: the bot's answer, or the picker of chats.

import { byId, element } from "./dom.js";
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

/** Each chat has a `face`, a `title`, and what to do `onChosen`. */
export function showPicker(chats) {
  const entries = chats.map(({ face, title, onChosen }) => {
    const onclick = () => {
      byId("picker").close(); // First, since closing gives the focus back.
      onChosen();
    };
    const avatar = element("span", { className: "avatar", ariaHidden: "true" }, face);
    return element("button", { type: "button", onclick }, avatar, title);
  });
  byId("picker-chats").replaceChildren(...entries);
  byId("picker").showModal();
}
