// Play without a mouse: arrows move within a keyboard, and the focus outlives the bot's edits.

import { byId } from "./dom.js";

const list = byId("messages");
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// While a board has no buttons, as at a bust, the list holds the focus. An older message, such as
// the last game's ending, must not get it. This is the id of the message that the wait began with.
let parkedAfter = null;

export function focusNewestKeyboard(after = 0) {
  const keyboard = [...list.querySelectorAll(":scope > :not([inert]) .keyboard")].at(-1);
  const isOlder = Number(keyboard?.closest(".message")?.dataset.id) < after;
  const button = isOlder ? null : keyboard?.querySelector("button");
  (button ?? list).focus({ preventScroll: true });
  parkedAfter = button ? null : after;
}

/** Run a redraw, and put the focus back on the nearest thing to what had it. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const place = focused.matches(".keyboard button") ? placeOf(focused) : null;
  const hadFocus = list.contains(focused);
  redraw();
  if (focused === list && parkedAfter !== null) return focusNewestKeyboard(parkedAfter);
  if (!hadFocus || (focused.isConnected && !focused.closest("[inert]"))) return;
  const since = [...list.querySelectorAll(".message:not([inert])")].filter(
    ({ dataset }) => Number(dataset.id) >= Number(place?.message),
  );
  const keyboard = since[0]?.dataset.id === place?.message && since[0]?.querySelector(".keyboard");
  // With nothing in its place or after it, it was a question, and the focus goes back to the board.
  if (!keyboard) return focusNewestKeyboard(since.length ? Number(place.message) : 0);
  const twin = [...keyboard.querySelectorAll("button")].find(
    (button) => button.value && button.value === focused.value,
  );
  (twin ?? buttonAt(keyboard, place.row, place.column)).focus({ preventScroll: true });
}

export function enableArrows() {
  list.addEventListener("blur", () => (parkedAfter = null));
  list.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const keyboard = event.target.closest(".keyboard");
    if (!step || !keyboard || event.altKey) return;
    event.preventDefault();
    const { row, column } = placeOf(event.target);
    buttonAt(keyboard, row + step[0], column + step[1]).focus();
  });
}

function placeOf(button) {
  const index = (node) => [...node.parentNode.children].indexOf(node);
  const message = button.closest(".message")?.dataset.id;
  return { message, row: index(button.parentNode), column: index(button) };
}

function buttonAt(keyboard, row, column) {
  const nearest = ({ children }, at) => children[Math.max(0, Math.min(at, children.length - 1))];
  return nearest(nearest(keyboard, row), column);
}
