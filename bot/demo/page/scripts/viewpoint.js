// Who the visitor is and which chat they look at.

import { word } from "./words.js";

export class Viewpoint {
  language = null;
  kind = "private";
  following = true;

  // Each chat keeps its own person, so that a turn in the group does not hide the private game.
  #people = new Map();
  #lastMovers = new Map();

  become(personId) {
    this.#people.set(`${this.language} ${this.kind}`, personId);
  }

  follow(following) {
    this.following = following;
    this.#lastMovers.clear();
  }

  /** What to draw, out of all that the demo knows. */
  scene({ bot, families }) {
    const family = families[this.language];
    const isGroup = this.kind === "group";
    if (isGroup) this.#followTurn(family.group);
    const chosen = this.#people.get(`${this.language} ${this.kind}`);
    const me = family.people.find(({ id }) => id === chosen) ?? family.people[0];
    const senders = new Map(family.people.map(({ id, name }, colour) => [id, { name, colour }]));
    senders.set(bot.id, { name: word("name"), colour: "bot" });
    const chat = isGroup ? family.group : me.private;
    return { bot, family, me, chat, isGroup, senders, menu: me.menus[this.kind] };
  }

  // Only a change of turn moves the visitor, who may meanwhile be an onlooker by choice.
  #followTurn({ id, mover }) {
    if (this.following && mover && mover !== this.#lastMovers.get(id)) this.become(mover);
    this.#lastMovers.set(id, mover);
  }
}
