// Messages slide in, fade out and change their height as they do in the apps, so that nothing jumps.

const TIMING = { duration: 280, easing: "cubic-bezier(0.25, 0.1, 0.25, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Each message's height as it is drawn just now, by its id. */
export function heightsIn(list) {
  return new Map(staying(list).map((node) => [node.dataset.id, heightOf(node)]));
}

/** Take each message from the height that it had, or from none, to the one that it needs. */
export function growFrom(heights, list) {
  if (calm.matches) return;
  const nodes = staying(list);
  for (const node of nodes) stop(node);
  const needed = nodes.map(heightOf);
  nodes.forEach((node, index) => {
    const had = heights.get(node.dataset.id);
    if (had === needed[index]) return;
    if (had === undefined) node.classList.add("arriving");
    const from = had === undefined ? closed(list) : open(had);
    node.animate([from, open(needed[index])], TIMING).onfinish = () => node.classList.remove("arriving");
  });
}

/** From now on the message is only a picture, which can be neither tapped nor focused. */
export function fadeOut(node) {
  node.inert = true;
  if (calm.matches) return node.remove();
  const frames = [open(heightOf(node)), { ...closed(node.parentNode), opacity: 0 }];
  stop(node);
  node.animate(frames, { ...TIMING, fill: "forwards" }).onfinish = () => node.remove();
}

function staying(list) {
  return [...list.querySelectorAll(".message:not([inert])")];
}

function heightOf(node) {
  return parseFloat(getComputedStyle(node).height);
}

function stop(node) {
  for (const animation of node.getAnimations()) animation.cancel();
}

function open(height) {
  return { height: `${height}px`, marginBottom: 0, overflow: "clip" };
}

function closed(list) {
  return { ...open(0), marginBottom: `-${getComputedStyle(list).rowGap}` };
}
