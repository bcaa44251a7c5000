// The page's own words. Whatever stands in a bubble or on its buttons comes from the bot.

/** The words in each of the bot's languages. They come from the files in ../words/. */
export const LANGUAGES = await (await fetch("words")).json();

/** The first of the wishes that the page can meet: "ru-RU" by "ru", and "pt" by "pt-br". */
export function chooseLanguage(wishes) {
  const codes = Object.keys(LANGUAGES);
  const root = (code) => code.split(/[-_]/)[0];
  const matches = wishes
    .filter(Boolean)
    .map((wish) => wish.toLowerCase())
    .map((wish) => (codes.includes(wish) ? wish : codes.find((code) => root(code) === root(wish))));
  return matches.find(Boolean) ?? "en";
}

export function word(key) {
  return LANGUAGES[document.documentElement.lang][key];
}

export function translatePage(language) {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = word(node.dataset.word);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", word(node.dataset.label));
  }
  for (const node of document.querySelectorAll("[data-title]")) {
    node.title = word(node.dataset.title);
  }
}
