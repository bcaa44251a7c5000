// The page's requests to the demo, once it is loaded.

export function listen({ onSnapshot, onLost }) {
  const events = new EventSource("events");
  events.onmessage = ({ data }) => onSnapshot(JSON.parse(data));
  events.onerror = onLost;
}

export function say(scene, text, replyTo) {
  return act("say", scene, { text, replyTo });
}

/** Resolves to the bot's answer: `{ text, alert, opens }`. */
export function tap(scene, message, data) {
  return act("tap", scene, { message, data });
}

/** Resolves to what the bot offers for this text after its name: `{ cards, button }`. */
export function ask(scene, text) {
  return act("ask", scene, { text });
}

export function pick(scene, card) {
  return act("pick", scene, { card });
}

export function nextDay() {
  return post("next-day", {});
}

function act(path, { chat, me }, fields) {
  return post(path, { chat: chat.id, person: me.id, ...fields });
}

async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
