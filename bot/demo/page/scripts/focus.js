// Play without a mouse: arrows move within a keyboard, and the focus outlives the bot's edits.

import { byId } from "./dom.js";

const list = byId("messages");
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// While no message has buttons, the list holds the focus for the next one that does.
let parked = false;

export function focusNewestKeyboard() {
  const button = newestKeyboard()?.querySelector("button");
  parked = !button;
  (button ?? list).focus({ preventScroll: true });
}

/** Run a redraw, and put the focus back on the nearest thing to what had it. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const place = focused.matches(".keyboard button") ? placeOf(focused) : null;
  const hadFocus = list.contains(focused);
  redraw();
  if (focused === list ? !parked : !hadFocus || focused.isConnected) return;
  const keyboard = place && list.querySelector(`[data-id="${place.message}"] .keyboard`);
  if (!keyboard) return focusNewestKeyboard();
  const twin = [...keyboard.querySelectorAll("button")].find(
    (button) => button.value && button.value === focused.value,
  );
  (twin ?? buttonAt(keyboard, place.row, place.column)).focus({ preventScroll: true });
}

export function enableArrows() {
  list.addEventListener("blur", () => (parked = false));
  list.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const keyboard = event.target.closest(".keyboard");
    if (!step || !keyboard || event.altKey) return;
    event.preventDefault();
    const { row, column } = placeOf(event.target);
    buttonAt(keyboard, row + step[0], column + step[1]).focus();
  });
}

function newestKeyboard() {
  return [...list.querySelectorAll(".keyboard")].at(-1);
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
