// A text with its entities. Their offsets count UTF-16 units, as JavaScript's strings do.

import { inOwnZone } from "./dates.js";
import { element } from "./dom.js";

const BLOCKS = new Set(["pre", "blockquote", "expandable_blockquote"]);
const TELEGRAM_LINK = /https:\/\/t\.me\/\S+/g;
const EMOJI = /(\p{RGI_Emoji}|\p{Extended_Pictographic}\uFE0F?)/v;

/** Entities come outermost first, so each takes the ones that start inside it. */
export function formatted(text, entities, actions) {
  const waiting = [...entities, ...linksIn(text)].sort((one, other) => one.offset - other.offset);

  function nodesBetween(start, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const stop = Math.min(entity.offset + entity.length, end);
      const node = wrapper(entity, text.slice(entity.offset, stop), actions);
      const inside = nodesBetween(entity.offset, stop);
      const moment = entity.type === "date_time" && inOwnZone(entity);
      (node.firstChild ?? node).append(...(moment ? [moment] : inside));
      nodes.push(text.slice(start, entity.offset), node);
      // A block ends its line by itself, so the line break after it would show as a blank line.
      start = BLOCKS.has(entity.type) && text[stop] === "\n" ? stop + 1 : stop;
    }
    return [...nodes, text.slice(start, end)];
  }

  return nodesBetween(0, text.length);
}

/** A link that is written out, as in a shared result, can be tapped too. */
function linksIn(text) {
  return [...text.matchAll(TELEGRAM_LINK)].map(({ 0: url, index: offset }) => {
    return { type: "text_link", url, offset, length: url.length };
  });
}

function wrapper({ type, url }, content, actions) {
  const link = (href, act) => {
    const onclick = (event) => {
      event.preventDefault();
      act();
    };
    return element("a", { className: type, href, onclick });
  };
  if (type === "bot_command") return link("#", () => actions.say(content));
  if (type === "text_link") return link(url, () => actions.open(url));
  if (type === "expandable_blockquote") return foldedQuote(type);
  return element("span", { className: type });
}

/** Shows three lines, and an arrow if there are more. */
function foldedQuote(className) {
  const lines = element("span");
  const quote = element("button", { className, ariaExpanded: "false" }, lines);
  quote.onclick = () => (quote.ariaExpanded = quote.ariaExpanded === "false");
  requestAnimationFrame(() => quote.classList.toggle("long", lines.scrollHeight > lines.clientHeight));
  return quote;
}

/** A label or a toast, with each emoji in a box that the styles can size. */
export function withSizedEmoji(text) {
  return text
    .split(EMOJI)
    .map((part, index) => (index % 2 ? element("span", { className: "emoji" }, part) : part));
}
