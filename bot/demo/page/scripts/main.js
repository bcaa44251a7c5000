// Wires the page together: snapshots from the demo are drawn, and the visitor's acts go back.

import { drawBars, heading, listLanguages } from "./bars.js";
import { Composer } from "./composer.js";
import * as connection from "./connection.js";
import { byId, onChoice } from "./dom.js";
import { enableArrows, focusNewestKeyboard } from "./focus.js";
import { showAlert, showPicker, showToast } from "./popups.js";
import { Transcript } from "./transcript.js";
import { Viewpoint } from "./viewpoint.js";
import { chooseLanguage, translatePage, word } from "./words.js";

const viewpoint = new Viewpoint();
let snapshot = null;
let scene = null;

const actions = {
  async say(text, replyTo) {
    transcript.scrollToEnd();
    await connection.say(scene, text, replyTo).catch(() => showToast(word("failed")));
  },

  async tap(message, data) {
    const { me } = scene; // The visitor may be somebody else by the time of the answer.
    const answer = await connection.tap(scene, message.id, data).catch(() => ({ text: word("failed") }));
    (answer.alert && answer.text ? showAlert : showToast)(answer.text);
    if (answer.opens) actions.open(answer.opens.replace(/^t\.me/, "https://t.me"), me);
  },

  ask: (text) => connection.ask(scene, text).catch(() => ({ cards: [] })),

  async pick(card) {
    transcript.scrollToEnd();
    await connection.pick(scene, card).catch(() => showToast(word("failed")));
  },

  replyTo: (message) => composer.replyTo(message),
  callBot: (query) => composer.callBot(query),

  chooseChat({ query = "", allow_user_chats: pair, allow_group_chats: group }) {
    offerChats({ pair, group }, () => composer.callBot(query));
  },

  /** Links to the bot, and those that share, stay in the demo as they would stay in the app. */
  open(address, person = scene.me) {
    const { hostname, pathname, searchParams: query } = new URL(address);
    const place = `${hostname}${pathname}`.toLowerCase();
    if (place === `t.me/${scene.bot.username}`) startBot(query, person);
    else if (place === "t.me/share/url") share(query);
    else window.open(address, "_blank", "noreferrer");
  },
};
const transcript = new Transcript(actions);
const composer = new Composer(actions);

function startBot(query, person) {
  const toGroup = query.has("startgroup");
  const payload = query.get(toGroup ? "startgroup" : "start");
  goTo(toGroup ? "group" : "private", person);
  const command = toGroup ? `/start@${scene.bot.username}` : "/start";
  if (payload !== null) actions.say(`${command} ${payload}`);
}

function share(query) {
  const text = [query.get("url"), query.get("text")].filter(Boolean).join("\n");
  offerChats({ pair: true, group: true }, () => actions.say(text));
}

/** Let the visitor choose among the chats of these kinds that their person is in. */
function offerChats({ pair, group }, onArrival) {
  const { me, family } = scene;
  const kinds = [pair && family.pair.members.includes(me.id) && "pair", group && "group"];
  const choice = (kind) => ({
    ...heading(kind, scene),
    onChosen() {
      goTo(kind, me);
      onArrival();
    },
  });
  showPicker(kinds.filter(Boolean).map(choice));
}

function goTo(kind, person) {
  viewpoint.kind = kind;
  viewpoint.scene(snapshot); // A turn that passed there meanwhile must not change who arrives.
  viewpoint.become(person.id);
  draw();
}

function draw() {
  if (!snapshot) return;
  scene = viewpoint.scene(snapshot);
  viewpoint.save();
  drawBars(scene, viewpoint);
  transcript.draw(scene);
  composer.draw(scene);
}

function speak(language) {
  viewpoint.language = language;
  translatePage(language);
}

byId("languages").addEventListener("change", ({ target: { value: language } }) => {
  speak(language);
  history.replaceState(null, "", `?language=${language}`);
  showToast("");
  draw();
});
onChoice(byId("chats"), (kind) => {
  viewpoint.kind = kind;
  showToast("");
  draw();
});
onChoice(byId("people"), (id) => {
  viewpoint.become(Number(id));
  draw();
});
byId("follow").addEventListener("change", ({ target }) => {
  viewpoint.follow(target.checked);
  draw();
});
byId("next-day").addEventListener("click", async () => {
  transcript.scrollToEnd();
  showToast(word(await connection.nextDay().then(() => "newDay", () => "failed")));
});
byId("skip").addEventListener("click", () => {
  transcript.scrollToEnd();
  focusNewestKeyboard();
});
enableArrows();
listLanguages();

translatePage(chooseLanguage(navigator.languages));
connection.listen({
  onSnapshot(newest) {
    snapshot = newest;
    if (!viewpoint.language) {
      const asked = new URLSearchParams(location.search).get("language");
      speak(chooseLanguage([asked, snapshot.language, ...navigator.languages]));
    }
    byId("offline").hidden = true;
    draw();
  },
  onLost() {
    byId("offline").hidden = false;
  },
});
