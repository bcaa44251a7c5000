// The page's requests to the demo, once it is loaded.

export function listen({ onSnapshot, onLost }) {
  const events = new EventSource("events");
  events.onmessage = ({ data }) => onSnapshot(JSON.parse(data));
  events.onerror = onLost;
}

export function say(scene, text, replyTo) {
  return post("say", scene, { text, replyTo });
}

/** Resolves to the bot's answer: `{ text, alert, opens }`. */
export function tap(scene, message, data) {
  return post("tap", scene, { message, data });
}

/** Resolves to the cards that the bot offers for this text after its name. */
export function ask(scene, text) {
  return post("ask", scene, { text });
}

export function pick(scene, card) {
  return post("pick", scene, { card });
}

async function post(path, scene, act) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ chat: scene.chat.id, person: scene.me.id, ...act }),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
