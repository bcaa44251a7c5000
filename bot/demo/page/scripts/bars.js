// The bars above and below the messages: the chat's title, the date, and the visitor's choices.

import { dayOf } from "./dates.js";
import { byId, element, press } from "./dom.js";
import { LANGUAGES, word } from "./words.js";

let drawnPeople = "";

export function listLanguages() {
  for (const [value, { ownName }] of Object.entries(LANGUAGES)) {
    byId("languages").append(element("option", { value, lang: value }, ownName));
  }
}

/** How a chat of this kind is listed for the visitor. A chat of two is named after the other one. */
export function heading(kind, { family, me }) {
  if (kind === "private") return { face: "🍕", title: word("name") };
  if (kind === "group") return { face: "🏡", title: family.title };
  const other = family.people.findLast(({ id }) => id !== me.id && family.pair.members.includes(id));
  return { face: "💬", title: other.name };
}

export function drawBars(scene, { language, following }) {
  const { kind, me } = scene;
  byId("chat-title").textContent = heading(kind, scene).title;
  byId("today").textContent = dayOf(scene.now);
  byId("follow-label").hidden = kind === "private";
  drawPeople(scene);
  byId("follow").checked = following;
  byId("languages").value = language;
  byId("language-code").textContent = `🌐 ${language.split("-")[0].toUpperCase()}`;
  press(byId("chats"), kind);
  press(byId("people"), me.id);
}

function drawPeople({ people, senders }) {
  // Drawing them anew at every change would take the focus off them.
  const wanted = JSON.stringify(people.map(({ id, name }) => [id, name]));
  if (wanted === drawnPeople) return;
  drawnPeople = wanted;
  byId("people").replaceChildren(
    ...people.map(({ id, name }) =>
      element("button", { value: id, dataset: { colour: senders.get(id).colour } }, name),
    ),
  );
}
