// The bars above and below the messages: the chat's title, and the visitor's choices.

import { byId, element, press } from "./dom.js";
import { word } from "./words.js";

let drawnPeople = "";

export function drawBars({ family, me, isGroup }, { language, kind }) {
  byId("chat-avatar").textContent = isGroup ? "🏡" : "🍕";
  byId("chat-title").textContent = isGroup ? family.title : word("name");
  byId("chat-subtitle").textContent = word(isGroup ? "groupSubtitle" : "privateSubtitle");
  byId("follow-label").hidden = !isGroup;
  drawPeople(family.people);
  press(byId("languages"), language);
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
