// Who the visitor is and which chat they look at. The tab remembers both, for a reload.

import { word } from "./words.js";

const KEY = "viewpoint";

export class Viewpoint {
  language = null;
  kind = "private";
  following = true;

  // Each chat keeps its own person, so that a turn in the group does not hide the private game.
  people = {};
  lastMovers = {};

  constructor() {
    Object.assign(this, JSON.parse(sessionStorage.getItem(KEY)));
  }

  /** All but the language, which is in the page's address. */
  save() {
    sessionStorage.setItem(KEY, JSON.stringify({ ...this, language: null }));
  }

  become(personId) {
    this.people[`${this.language} ${this.kind}`] = personId;
  }

  follow(following) {
    this.following = following;
    this.lastMovers = {};
  }

  /** What to draw, out of all that the demo knows. */
  scene({ bot, families, now }) {
    const family = families[this.language];
    const { kind } = this;
    const shared = kind === "private" ? null : family[kind];
    if (shared) this.#followTurn(shared);
    const people = family.people.filter(({ id }) => shared?.members?.includes(id) ?? true);
    const chosen = this.people[`${this.language} ${this.kind}`];
    const me = people.find(({ id }) => id === chosen) ?? people[0];
    const senders = new Map(family.people.map(({ id, name }, colour) => [id, { name, colour }]));
    senders.set(bot.id, { name: word("name"), colour: "bot" });
    const chat = shared ?? me.private;
    return { bot, family, people, me, chat, kind, senders, now, menu: me.menus[kind] ?? {} };
  }

  // Only a change of turn moves the visitor, who may meanwhile be an onlooker by choice.
  #followTurn({ id, mover }) {
    if (this.following && mover && mover !== this.lastMovers[id]) this.become(mover);
    this.lastMovers[id] = mover;
  }
}
