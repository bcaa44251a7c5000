"""What is pictured. A scene gets a fresh family at its lobby; list a new one in `SCENES`."""

from tests.browser.pictures.gallery import gallery


async def board(studio):
    await _reach_the_second_round(studio)
    studio.will_roll("CSTP", "MMT")
    for parts in (["🍕", "🧀"], ["🍄", "🎲"], ["🌶️", "🎲"]):
        await studio.visitor.tap(*parts)
    await studio.photograph("board.png")


async def turn(studio):
    await _reach_the_second_round(studio)
    studio.will_roll("CMST", "SSSTP", "MMCSTTP*")
    await studio.hide_toast()
    await studio.film(2)
    for parts in (["🍕", "🧀"], ["🍄", "🎲"], ["🍕", "🍄"], ["🌭", "🎲"]):
        await studio.film_tap(*parts)
    await studio.film_tap("🍕", "🌭")
    await studio.film_tap("✋", then=3)
    studio.save_film("turn.gif")


async def _reach_the_second_round(studio):
    """The host starts, all three take some tokens, and the host rolls `MCCCS***`."""
    visitor, host = studio.visitor, studio.family.people[0]
    await visitor.tap("⚙️")
    while host.name not in await visitor.button("🔄").text_content():
        await visitor.tap("🔄")
    studio.will_roll("CCCMMST*", "TTTTPPPP", "MMMMCCCC", "SSSSTP", "MCCCS***")
    for sign in ("▶️", "🍕", "✋", "🍕", "✋", "🍕", "🍕", "🎲", "🍕", "✋"):
        await visitor.tap(sign)


SCENES = [(board, "en"), (board, "ru"), (turn, "en"), (gallery, "en"), (gallery, "ru")]
