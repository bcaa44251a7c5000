from bot.delivery.api import Verdict
from bot.delivery.replies import MOST_WAITING, Replies, Reply
from bot.screens.prompts import plain_message
from bot.screens.screen import Screen, bold
from storage.messages import MAIN, Thread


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


def test_a_reply_moves_to_the_main_chat_only_when_its_topic_is_gone_and_only_once():
    reply = Reply("slot", plain_message("Hello"), Thread(7))
    assert reply.after(Verdict.DONE) is None
    moved = reply.after(Verdict.NO_TOPIC)
    assert (moved.thread, moved.after(Verdict.NO_TOPIC)) == (MAIN, None)


def test_a_rejected_reply_is_tried_again_for_as_long_as_it_can_get_plainer():
    reply = Reply("slot", Screen(bold("Caption"), photo=b"", instead=bold("Text")))
    as_text = reply.after(Verdict.NO_FILES)
    unformatted = as_text.after(Verdict.REJECTED)
    assert (as_text.screen.body, unformatted.screen.body) == ("<b>Text</b>", "Text")
    assert unformatted.after(Verdict.REJECTED) is None


def test_a_rejected_reply_that_is_already_plain_gets_a_second_try():
    reply = Reply("slot", plain_message("Hello").plain())
    assert reply.after(Verdict.REJECTED).screen == reply.screen


def test_an_erasure_drops_the_persons_own_replies_and_those_that_name_them():
    replies = Replies()
    for asker, text in ((1, "Your stats"), (2, "Anna leads"), (2, "The rules")):
        replies.add(Reply(text, plain_message(text), asker=asker), now=0)
    replies.drop(1, ["Anna"])
    assert [reply.slot for reply in replies] == ["The rules"]
