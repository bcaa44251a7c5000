// A text with its entities. Their offsets count UTF-16 units, as JavaScript's strings do.

import { element } from "./dom.js";

/** Entities come outermost first, so each takes the ones that start inside it. */
export function formatted(text, entities, actions) {
  const waiting = [...entities];

  function nodesBetween(start, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const stop = Math.min(entity.offset + entity.length, end);
      const node = wrapper(entity, text.slice(entity.offset, stop), actions);
      node.append(...nodesBetween(entity.offset, stop));
      nodes.push(text.slice(start, entity.offset), node);
      start = stop;
    }
    return [...nodes, text.slice(start, end)];
  }

  return nodesBetween(0, text.length);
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
  return element("span", { className: type });
}
