// The message field, with its reply bar, and a menu of the bot's commands or of its cards.

import { drawQuote } from "./bubble.js";
import { byId, element } from "./dom.js";
import { focusNewestKeyboard } from "./focus.js";
import { word } from "./words.js";

export class Composer {
  #field = byId("text");
  #menu = byId("menu");
  #scene = null;
  #quoted = null;
  #entries = [];
  #prompted = new Set();

  constructor(actions) {
    this.actions = actions;
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      const isCalling = this.#query !== null || this.#menu.querySelector(".card");
      if (isCalling) this.#menu.querySelector(".card")?.click();
      else if (this.#field.value.trim()) this.#send(this.#field.value);
    });
    byId("menu-button").addEventListener("click", () => {
      this.#showMenu(this.#menu.hidden ? this.#commands("") : []);
      this.#menu.firstChild?.focus();
    });
    byId("reply-cancel").addEventListener("click", () => {
      this.#dismiss();
      this.#field.focus();
    });
    byId("messages").addEventListener("click", () => this.#showMenu([]), { capture: true });
    this.#field.addEventListener("input", () => this.#suggest());
    byId("phone").addEventListener("keydown", (event) => this.#onKey(event));
  }

  draw(scene) {
    const moved = scene.chat.id !== this.#scene?.chat.id;
    const changedHands = scene.me.id !== this.#scene?.me.id;
    this.#scene = scene;
    if (moved) this.#dismiss();
    // Cards are offered to one person in one chat.
    if ((moved || changedHands) && this.#query !== null) this.#suggest();
    byId("menu-button").hidden = scene.kind === "pair";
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

  /** Type the bot's name for the visitor. */
  callBot(query) {
    this.#field.value = `${this.#botName} ${query}`;
    this.#field.focus();
    this.#suggest();
  }

  get #botName() {
    return `@${this.#scene.bot.username}`;
  }

  /** What follows the bot's name and a space, or null if the field does not start so. */
  get #query() {
    const [name, ...words] = this.#field.value.split(" ");
    return words.length && name.toLowerCase() === this.#botName ? words.join(" ") : null;
  }

  #send(text) {
    this.actions.say(text, this.#quoted?.id);
    this.#clear();
  }

  #clear() {
    this.#field.value = "";
    this.#dismiss();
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

  async #suggest() {
    const typed = this.#field.value.toLowerCase();
    if (/^\/\w*$/.test(typed)) return this.#showMenu(this.#commands(typed.slice(1)));
    if (typed && this.#botName.startsWith(typed)) {
      return this.#showMenu([card(word("name"), this.#botName, () => this.callBot(""))]);
    }
    const meanwhile = [];
    this.#showMenu(meanwhile);
    if (this.#query === null) return;
    const { cards, button } = await this.actions.ask(this.#query);
    if (this.#entries !== meanwhile) return; // The visitor has typed on, or gone elsewhere.
    const pick = (index) => {
      this.actions.pick(index);
      this.#clear();
      this.#field.focus();
    };
    this.#showMenu([
      ...(button ? [this.#startButton(button)] : []),
      ...cards.map(({ title, description }, at) => card(title, description, () => pick(at))),
    ]);
  }

  /** It stands above the cards, and leads to the private chat. */
  #startButton({ text, start_parameter: payload }) {
    const onclick = () => {
      this.#clear();
      this.actions.open(`https://t.me/${this.#scene.bot.username}?start=${payload}`);
    };
    return element("button", { className: "start", onclick }, text);
  }

  #commands(prefix) {
    return Object.entries(this.#scene?.menu ?? {})
      .filter(([command]) => command.startsWith(prefix))
      .map(([command, description]) => {
        const onclick = () => {
          this.#send(`/${command}`);
          byId("menu-button").focus();
        };
        const columns = [description, `/${command}`].map((text) => element("span", {}, text));
        return element("button", { onclick }, ...columns);
      });
  }

  #showMenu(entries) {
    this.#entries = entries;
    this.#menu.replaceChildren(...entries);
    this.#menu.hidden = !entries.length;
    byId("menu-button").setAttribute("aria-expanded", entries.length > 0);
  }

  #dismiss() {
    this.#quoted = null;
    this.#drawReply();
    this.#showMenu([]);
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

function card(title, description, onclick) {
  return element(
    "button",
    { className: "card", onclick },
    element("span", { className: "avatar", ariaHidden: "true" }, "🍕"),
    element("div", {}, element("b", {}, title), element("small", {}, description)),
  );
}
