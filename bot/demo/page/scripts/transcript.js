// The list of messages. Only those that changed are drawn again.

import { drawDay, drawMessage, drawWelcome } from "./bubble.js";
import { dayOf, isSameDay } from "./dates.js";
import { byId } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { fadeOut, growFrom, heightsIn } from "./motion.js";

const NEAR_THE_END = 60;
const WELCOME = 0; // No message has this id.

export class Transcript {
  #list = byId("messages");
  #drawn = new Map();
  #chat = null;
  #pinned = true;
  #lastTop = 0;
  #sizes = new ResizeObserver(() => this.#settle());

  constructor(actions) {
    this.actions = actions;
    // Only a scroll upwards lets go of the end: a message that grows must not.
    this.#list.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#list;
      if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.#pinned = true;
      else if (scrollTop < this.#lastTop) this.#pinned = false;
      this.#lastTop = scrollTop;
      // The browser's own way of holding a place would pass for a scroll upwards.
      this.#list.style.overflowAnchor = this.#pinned ? "none" : "auto";
    });
    this.#sizes.observe(this.#list);
  }

  draw(scene) {
    const moved = scene.chat.id !== this.#chat;
    this.#chat = scene.chat.id;
    if (moved) this.#pinned = true;
    const wanted = this.#wanted(scene);
    if (!moved && isSame(wanted, this.#drawn)) return;
    const heights = heightsIn(this.#list);
    keepingFocus(() => {
      if (moved) this.#list.replaceChildren();
      this.#replace(wanted);
    });
    if (!moved) growFrom(heights, this.#list);
    this.#settle();
  }

  scrollToEnd() {
    this.#pinned = true;
    this.#settle();
  }

  /** The nodes to show, by their messages' ids, each with all that it was drawn from. */
  #wanted(scene) {
    const { chat, me, kind, senders, now } = scene;
    const entry = (id, from, draw) => {
      const source = JSON.stringify([chat.id, from]);
      const drawn = this.#drawn.get(id);
      return [id, drawn?.source === source ? drawn : { source, node: draw() }];
    };
    if (kind !== "group" && !chat.messages.length) {
      return new Map([entry(WELCOME, null, () => drawWelcome(scene, this.actions))]);
    }
    // A day's name stands above its first message, with an id between those of its neighbours.
    const dayAfter = (last, time) => {
      if (last && isSameDay(last.date, time)) return [];
      const id = (last?.id ?? 0) + 0.5;
      return [entry(id, dayOf(time), () => drawDay(id, time))];
    };
    const entries = chat.messages.flatMap((message, index) => [
      ...dayAfter(chat.messages[index - 1], message.date),
      entry(message.id, [message, message.sender === me.id, senders.get(message.sender)], () =>
        drawMessage(message, scene, this.actions),
      ),
    ]);
    return new Map([...entries, ...dayAfter(chat.messages.at(-1), now)]);
  }

  #replace(wanted) {
    for (const [id, { node }] of this.#drawn) {
      const successor = wanted.get(id)?.node;
      if (successor === node) continue;
      this.#sizes.unobserve(node);
      if (!node.isConnected || id === WELCOME) node.remove();
      else if (successor) node.replaceWith(successor);
      else fadeOut(node);
    }
    let previous = null;
    for (const [id, { node }] of wanted) {
      if (!node.isConnected) {
        const later = [...this.#list.children].find(({ dataset }) => Number(dataset.id) > id);
        this.#list.insertBefore(node, later ?? null);
      }
      this.#sizes.observe(node);
      // As in the apps, a run of the bot's messages has its name on the first and its face by the last.
      const inRun = [previous, node].every((each) => each?.dataset.colour === "bot");
      node.classList.toggle("nameless", inRun);
      node.classList.remove("faceless");
      previous?.classList.toggle("faceless", inRun);
      previous = node;
    }
    this.#drawn = wanted;
  }

  #settle() {
    if (!this.#pinned) return;
    this.#list.scrollTop = this.#list.scrollHeight;
    this.#lastTop = this.#list.scrollTop;
  }
}

function isSame(wanted, drawn) {
  return wanted.size === drawn.size && [...wanted].every(([id, entry]) => drawn.get(id) === entry);
}
