from bot.delivery.pace import Budgets


def test_a_chats_spending_is_remembered_while_a_crowd_of_others_comes_and_goes():
    budgets = Budgets(20)
    for _ in range(4):
        budgets.of(-1, now=0, in_use=()).spend(0)
    for chat_id in range(-500, -1):
        budgets.of(chat_id, now=1, in_use=())
    assert round(budgets.of(-1, now=1, in_use=()).wait(1), 6) == 2.6
