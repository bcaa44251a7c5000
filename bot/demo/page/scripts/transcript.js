// The list of messages. Only those that changed are drawn again.

import { drawMessage, drawWelcome } from "./bubble.js";
import { byId } from "./dom.js";
import { keepingFocus } from "./focus.js";

const NEAR_THE_END = 60;

export class Transcript {
  #list = byId("messages");
  #drawn = new Map();
  #chat = null;
  #pinned = true;
  #lastTop = 0;

  constructor(actions) {
    this.actions = actions;
    // Only a scroll upwards lets go of the end: a message that grows must not.
    this.#list.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#list;
      if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.#pinned = true;
      else if (scrollTop < this.#lastTop) this.#pinned = false;
      this.#lastTop = scrollTop;
    });
    this.#list.addEventListener("load", () => this.#settle(), { capture: true });
    new ResizeObserver(() => this.#settle()).observe(this.#list);
  }

  draw(scene) {
    if (scene.chat.id !== this.#chat) this.#pinned = true;
    this.#chat = scene.chat.id;
    keepingFocus(() => this.#replace(this.#wanted(scene)));
    this.#settle();
  }

  scrollToEnd() {
    this.#pinned = true;
    this.#settle();
  }

  /** The nodes to show, each under a key that holds all that it was drawn from. */
  #wanted(scene) {
    const { chat, me, family, senders, isGroup } = scene;
    const entry = (source, draw) => {
      const key = JSON.stringify([chat.id, source]);
      return [key, this.#drawn.get(key) ?? draw()];
    };
    if (!isGroup && !chat.messages.length) {
      return new Map([entry(family.title, () => drawWelcome(this.actions))]);
    }
    return new Map(
      chat.messages.map((message) =>
        entry([message, message.sender === me.id, senders.get(message.sender)], () =>
          drawMessage(message, scene, this.actions),
        ),
      ),
    );
  }

  #replace(wanted) {
    for (const [key, node] of this.#drawn) {
      if (!wanted.has(key)) node.remove();
    }
    let next = this.#list.firstChild;
    for (const node of wanted.values()) {
      if (node === next) next = node.nextSibling;
      else this.#list.insertBefore(node, next);
    }
    this.#drawn = wanted;
  }

  #settle() {
    if (!this.#pinned) return;
    this.#list.scrollTop = this.#list.scrollHeight;
    this.#lastTop = this.#list.scrollTop;
  }
}
