"""The yardstick: python-telegram-bot as it comes, answering a tap and editing one message."""

import os

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

KEYBOARD = InlineKeyboardMarkup(
    [
        [InlineKeyboardButton(f"🎲 {n}", callback_data=str(n)) for n in range(first, first + 4)]
        for first in (0, 4, 8)
    ]
)


async def begin(update, _):
    await update.effective_chat.send_message("Tap", reply_markup=KEYBOARD)


async def tap(update, _):
    query = update.callback_query
    await query.answer("Done")
    await query.edit_message_text(f"Tap {query.id}", reply_markup=KEYBOARD)


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"])
    application = builder.base_url(f"{os.environ['TELEGRAM_API_URL']}/bot").build()
    application.add_handlers([CommandHandler("newgame", begin), CallbackQueryHandler(tap)])
    application.run_polling()
