from bot.delivery.replies import MOST_WAITING, Replies, Reply
from bot.screens.prompts import plain_message


def test_a_reply_that_comes_while_its_slot_is_being_sent_still_goes_out_last():
    replies = Replies()
    old, other, new = (Reply(slot, plain_message(text)) for slot, text in ("a1", "b2", "a3"))
    for each in (old, other, new):
        replies.add(each, now=0)
    replies.remove(old)
    assert replies.take_all() == [other, new]


def test_only_so_many_replies_wait():
    replies = Replies()
    for number in range(MOST_WAITING + 5):
        replies.add(Reply(number, plain_message(str(number))), now=0)
    assert [reply.slot for reply in replies.take_all()] == list(range(MOST_WAITING))
