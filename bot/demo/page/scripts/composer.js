// The message field, with its reply bar and the bot's menu of commands.

import { drawQuote } from "./bubble.js";
import { byId, element, onChoice } from "./dom.js";
import { focusNewestKeyboard } from "./focus.js";
import { word } from "./words.js";

export class Composer {
  #field = byId("text");
  #menu = byId("menu");
  #scene = null;
  #quoted = null;
  #prompted = new Set();

  constructor(actions) {
    const send = (text) => {
      actions.say(text, this.#quoted?.id);
      this.#field.value = "";
      this.#dismiss();
    };
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#field.value.trim()) send(this.#field.value);
    });
    onChoice(this.#menu, (command) => {
      send(`/${command}`);
      byId("menu-button").focus();
    });
    byId("menu-button").addEventListener("click", () => {
      this.#showMenu(this.#menu.hidden ? "" : null);
      this.#menu.firstChild?.focus();
    });
    byId("reply-cancel").addEventListener("click", () => {
      this.#dismiss();
      this.#field.focus();
    });
    byId("messages").addEventListener("click", () => this.#showMenu(null));
    this.#field.addEventListener("input", () => {
      this.#showMenu(this.#field.value.match(/^\/(\w*)$/)?.[1] ?? null);
    });
    byId("phone").addEventListener("keydown", (event) => this.#onKey(event));
  }

  draw(scene) {
    const moved = scene.chat.id !== this.#scene?.chat.id;
    this.#scene = scene;
    if (moved) this.#dismiss();
    const prompt = scene.chat.messages.findLast((message) => this.#isNewPrompt(message));
    if (prompt) {
      this.#prompted.add(`${scene.chat.id} ${prompt.id}`);
      this.replyTo(prompt);
    }
    this.#drawReply();
  }

  replyTo(message) {
    this.#quoted = message;
    this.#drawReply();
    this.#field.focus();
  }

  /** A ForceReply opens the bar once; a selective one, only for the people whom it addresses. */
  #isNewPrompt({ id, forceReply, entities, replyTo }) {
    const { chat, me } = this.#scene;
    if (!forceReply || this.#prompted.has(`${chat.id} ${id}`)) return false;
    if (chat.messages.some((message) => message.replyTo?.id === id)) return false;
    const addressed = replyTo?.sender === me.id || entities.some(({ user }) => user?.id === me.id);
    return addressed || !forceReply.selective;
  }

  #drawReply() {
    byId("reply-bar").hidden = !this.#quoted;
    byId("reply-quote").replaceChildren(this.#quoted ? drawQuote(this.#quoted, this.#scene) : "");
    this.#field.placeholder =
      this.#quoted?.forceReply?.placeholder || `${word("messageAs")} ${this.#scene.me.name}`;
  }

  /** Offer the commands that start so, or none for null. */
  #showMenu(prefix) {
    const entries = Object.entries(this.#scene?.menu ?? {})
      .filter(([command]) => prefix !== null && command.startsWith(prefix))
      .map(([command, description]) =>
        element(
          "button",
          { value: command },
          element("span", {}, description),
          element("span", {}, `/${command}`),
        ),
      );
    this.#menu.replaceChildren(...entries);
    this.#menu.hidden = !entries.length;
    byId("menu-button").setAttribute("aria-expanded", entries.length > 0);
  }

  #dismiss() {
    this.#quoted = null;
    this.#drawReply();
    this.#showMenu(null);
  }

  #onKey(event) {
    const { key, target } = event;
    if (key === "Escape") {
      this.#dismiss();
      focusNewestKeyboard();
    } else if (this.#menu.contains(target) && (key === "ArrowUp" || key === "ArrowDown")) {
      event.preventDefault();
      (key === "ArrowUp" ? target.previousSibling : (target.nextSibling ?? this.#field))?.focus();
    } else if (target === this.#field && key === "ArrowUp") {
      const newest = this.#scene.chat.messages.at(-1);
      if (!this.#menu.hidden) this.#menu.lastChild.focus();
      else if (newest && !target.value) this.replyTo(newest);
    }
  }
}
