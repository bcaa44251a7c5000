// The page's own words. Whatever stands in a bubble or on its buttons comes from the bot.

const WORDS = {
  en: {
    name: "Pizza Marathon",
    pitch: "Roll the dice, bake pizzas, and stop before they burn. A game for your Telegram group.",
    about:
      "This is the real bot, running on your computer against a stand-in for Telegram. " +
      "The people are made up, and the games are gone when you stop the demo.",
    tips: "Try it",
    tipStart: "Tap ▶️ to play against the computer. Four of a kind make a pizza.",
    tipFamily: "In the family group you play for everyone: the page follows whose turn it is.",
    tipCommands: "Send /rules, or open the menu next to the message field.",
    tipKeys: "No mouse? Tab to the buttons, move with the arrows, and press Enter.",
    skip: "Skip to the game's buttons",
    language: "Language",
    chats: "Chats",
    privateChat: "Against the computer",
    groupChat: "Family group",
    privateSubtitle: "bot · demo",
    groupSubtitle: "made-up people and the bot",
    messages: "Messages",
    message: "Message",
    messageAs: "Message as",
    youAre: "Who you are",
    follow: "Follow turn",
    followHelp: "Become whoever is to move",
    commands: "Commands",
    send: "Send",
    start: "Start",
    reply: "Reply",
    cancelReply: "Cancel the reply",
    photo: "Picture from the bot",
    kilobytes: "KB",
    offline: "The demo has stopped. Start it again to play on.",
    failed: "That did not get through. Try again.",
  },
  ru: {
    name: "Пицца-марафон",
    pitch: "Бросайте кубики, пеките пиццы и остановитесь вовремя. Игра для вашей группы в Telegram.",
    about:
      "Это настоящий бот: он работает на вашем компьютере, а Telegram здесь заменяет имитация. " +
      "Люди выдуманы, а партии исчезнут, когда вы остановите демо.",
    tips: "Попробуйте",
    tipStart: "Нажмите ▶️, чтобы сыграть с роботом. Четыре одинаковых кубика — пицца.",
    tipFamily: "В семейной группе вы играете за всех: страница сама следит, чей ход.",
    tipCommands: "Отправьте /rules или откройте меню рядом с полем ввода.",
    tipKeys: "Без мыши: Tab — к кнопкам, стрелки — выбрать, Enter — нажать.",
    skip: "Перейти к кнопкам игры",
    language: "Язык",
    chats: "Чаты",
    privateChat: "С роботом",
    groupChat: "Семейная группа",
    privateSubtitle: "бот · демо",
    groupSubtitle: "выдуманные люди и бот",
    messages: "Сообщения",
    message: "Сообщение",
    messageAs: "Пишет",
    youAre: "Кто вы",
    follow: "По очереди",
    followHelp: "Играть за того, чей ход",
    commands: "Команды",
    send: "Отправить",
    start: "Запустить",
    reply: "Ответить",
    cancelReply: "Отменить ответ",
    photo: "Картинка от бота",
    kilobytes: "КБ",
    offline: "Демо остановлено. Запустите его снова, чтобы играть дальше.",
    failed: "Не получилось. Попробуйте ещё раз.",
  },
};

/** The first of the wishes, such as "ru-RU", that the page can meet. */
export function chooseLanguage(wishes) {
  const codes = wishes.filter(Boolean).map((wish) => wish.slice(0, 2).toLowerCase());
  return codes.find((code) => code in WORDS) ?? "en";
}

export function word(key) {
  return WORDS[document.documentElement.lang][key];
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
