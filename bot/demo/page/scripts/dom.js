// Every node is made here, and strings only ever become text nodes: a name cannot be markup.

export function element(tag, properties = {}, ...children) {
  const { dataset = {}, ...rest } = properties;
  const node = Object.assign(document.createElement(tag), rest);
  Object.assign(node.dataset, dataset);
  node.append(...children.filter(Boolean));
  return node;
}

export function byId(id) {
  return document.getElementById(id);
}

/** Mark the one button of a group whose value is chosen. */
export function press(group, value) {
  for (const button of group.children) {
    button.setAttribute("aria-pressed", button.value === String(value));
  }
}

export function onChoice(group, choose) {
  group.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) choose(button.value);
  });
}
