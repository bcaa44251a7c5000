// One message: its bubble, and the keyboard under it.

import { dayOf, hourOf } from "./dates.js";
import { element } from "./dom.js";
import { formatted, withSizedEmoji } from "./formatting.js";
import { word } from "./words.js";

export function drawMessage(message, scene, actions) {
  const own = message.sender === scene.me.id;
  const sender = scene.senders.get(message.sender);
  const signed = scene.kind === "group" && !own;
  const file = `files/${scene.chat.id}/${message.id}`;
  const bubble = element(
    "div",
    { className: "bubble" },
    signed && !message.photo && element("div", { className: "sender" }, sender.name),
    message.viaBot && element("div", { className: "via" }, `${word("via")} @${scene.bot.username}`),
    message.replyTo && drawQuote(message.replyTo, scene),
    message.photo && photo(file, message),
    message.document && attachment(file, message.document),
    element(
      "div",
      { className: "text" },
      ...formatted(message.text, message.entities, actions),
      element("time", { ariaHidden: "true" }, hourOf(message.date)),
    ),
    // Out of the Tab order, which it would flood; the up arrow in the message field replies too.
    element(
      "button",
      { className: "reply", tabIndex: -1, onclick: () => actions.replyTo(message) },
      word("reply"),
    ),
  );
  return element(
    "article",
    { className: own ? "message own" : "message", dataset: { id: message.id, colour: sender.colour } },
    signed && avatar(sender),
    element("div", { className: "body" }, bubble, message.rows.length && keyboard(message, actions)),
  );
}

export function drawQuote(message, scene) {
  const { name, colour } = scene.senders.get(message.sender);
  return element(
    "div",
    { className: "quote", dataset: { colour } },
    element("div", { className: "sender" }, name),
    element("div", {}, message.text),
  );
}

export function drawDay(id, time) {
  return element("p", { className: "day", dataset: { id } }, dayOf(time));
}

/** What an empty chat shows: a way to start the bot, or to call it where it cannot be added. */
export function drawWelcome({ kind, bot }, actions) {
  const isPair = kind === "pair";
  const onclick = () => (isPair ? actions.callBot("") : actions.say("/start"));
  const label = isPair ? `@${bot.username}` : word("start");
  return element(
    "div",
    { className: "welcome" },
    isPair && element("p", { className: "bubble" }, word("pairWelcome")),
    element(
      "div",
      { className: "keyboard" },
      element("div", { className: "row" }, element("button", { className: "primary", onclick }, label)),
    ),
  );
}

function avatar({ name, colour }) {
  const isBot = colour === "bot";
  const className = isBot ? "avatar bot" : "avatar";
  return element("span", { className, ariaHidden: "true" }, isBot ? "🍕" : [...name][0]);
}

function photo(src, { photo: size, text: caption }) {
  const image = element("img", { src, ...size, alt: word("photo") });
  const className = caption ? "photo captioned" : "photo";
  return element("a", { className, href: src, target: "_blank" }, image);
}

function attachment(href, { name, size }) {
  const kilobytes = `${Math.ceil(size / 1024)} ${word("kilobytes")}`;
  return element(
    "a",
    { className: "document", href, download: name },
    element("span", { className: "avatar", ariaHidden: "true" }, "↓"),
    element("span", {}, element("b", {}, name), element("small", {}, kilobytes)),
  );
}

function keyboard(message, actions) {
  const rows = message.rows.map((row) =>
    element("div", { className: "row" }, ...row.map((each) => key(each, message, actions))),
  );
  return element("div", { className: "keyboard" }, ...rows);
}

function key(fields, message, actions) {
  const { text, callback_data: data, url, switch_inline_query_chosen_chat: choice, style = "" } = fields;
  const label = withSizedEmoji(text);
  if (url || choice) {
    const onclick = () => (url ? actions.open(url) : actions.chooseChat(choice));
    return element("button", { className: `${style} link`, onclick }, ...label);
  }
  const button = element("button", { className: style, value: data }, ...label);
  button.onclick = async () => {
    button.setAttribute("aria-busy", true);
    await actions.tap(message, data);
    button.removeAttribute("aria-busy");
  };
  return button;
}
