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
    const answer = await connection.tap(scene, message.id, data).catch(() => ({ text: word("failed") }));
    (answer.alert && answer.text ? showAlert : showToast)(answer.text);
    if (answer.opens) actions.open(answer.opens.replace(/^t\.me/, "https://t.me"));
  },

  ask: (text) => connection.ask(scene, text).catch(() => []),

  async pick(card) {
    transcript.scrollToEnd();
    await connection.pick(scene, card).catch(() => showToast(word("failed")));
  },

  replyTo: (message) => composer.replyTo(message),
  callBot: (query) => composer.callBot(query),

  chooseChat({ query = "", allow_user_chats: pair, allow_group_chats: group }) {
    const goTo = (kind) => {
      viewpoint.kind = kind;
      viewpoint.become(scene.me.id);
      draw();
      composer.callBot(query);
    };
    const kinds = [pair && "pair", group && "group"].filter(Boolean);
    showPicker(kinds.map((kind) => ({ ...heading(kind, scene), onChosen: () => goTo(kind) })));
  },

  /** Links to the bot stay in the demo, as they would stay in Telegram's app. */
  open(address) {
    const { hostname, pathname, searchParams } = new URL(address);
    if (hostname !== "t.me" || pathname !== `/${scene.bot.username}`) {
      window.open(address, "_blank", "noreferrer");
      return;
    }
    const toGroup = searchParams.has("startgroup");
    const payload = searchParams.get(toGroup ? "startgroup" : "start");
    viewpoint.kind = toGroup ? "group" : "private";
    if (!toGroup) viewpoint.become(scene.me.id);
    draw();
    const command = toGroup ? `/start@${scene.bot.username}` : "/start";
    if (payload !== null) actions.say(`${command} ${payload}`);
  },
};
const transcript = new Transcript(actions);
const composer = new Composer(actions);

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
