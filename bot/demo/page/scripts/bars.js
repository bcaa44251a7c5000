// The bars above and below the messages: the chat's title, and the visitor's choices.

import { byId, element, press } from "./dom.js";
import { LANGUAGES, word } from "./words.js";

let drawnPeople = "";

export function listLanguages() {
  for (const [value, { ownName }] of Object.entries(LANGUAGES)) {
    byId("languages").append(element("option", { value, lang: value }, ownName));
  }
}

export function drawBars({ family, me, isGroup }, { language, kind, following }) {
  byId("chat-avatar").textContent = isGroup ? "🏡" : "🍕";
  byId("chat-title").textContent = isGroup ? family.title : word("name");
  byId("chat-subtitle").textContent = word(isGroup ? "groupSubtitle" : "privateSubtitle");
  byId("follow-label").hidden = !isGroup;
  drawPeople(family.people);
  byId("follow").checked = following;
  byId("languages").value = language;
  byId("language-code").textContent = `🌐 ${language.split("-")[0].toUpperCase()}`;
  press(byId("chats"), kind);
  press(byId("people"), me.id);
}

function drawPeople(people) {
  // Drawing them anew at every change would take the focus off them.
  const wanted = JSON.stringify(people.map(({ id, name }) => [id, name]));
  if (wanted === drawnPeople) return;
  drawnPeople = wanted;
  byId("people").replaceChildren(
    ...people.map(({ id, name }, colour) => element("button", { value: id, dataset: { colour } }, name)),
  );
}
