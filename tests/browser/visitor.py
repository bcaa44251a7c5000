"""Someone at the demo's page, who goes by the signs on the buttons and never by their words."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser import signs

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE = 30_000

expect.set_options(timeout=PATIENCE)

_LABELS = "keyboard => [...keyboard.querySelectorAll('button')].map((each) => each.textContent)"
# A label is measured as text: `scrollWidth` rounds, and would miss an overflow of half a pixel.
_CUT_LABELS = """() => [...document.querySelectorAll(".keyboard button")].filter((button) => {
    const text = document.createRange();
    text.selectNodeContents(button);
    return text.getBoundingClientRect().width > button.getBoundingClientRect().width - 8;
}).map((button) => button.textContent)"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.requests = []
        self.errors = []
        self.messages = page.locator(".message")
        self.with_buttons = page.locator(".message:has(.keyboard)").last
        self.toast = page.locator("#toast")
        self.me = page.locator("#people [aria-pressed=true]")
        self.focused = page.locator(":focus")
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", self.errors.append)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def button(self, *parts):
        """The first button with all these in its label, on the newest message that has buttons."""
        buttons = self.with_buttons.locator(".keyboard button")
        for part in parts:
            buttons = buttons.filter(has_text=part)
        return buttons.first

    async def labels(self):
        """Those of the newest message, once it has buttons and no computer is thinking."""
        keyboard = self.messages.last.locator(".keyboard").filter(has_not_text=signs.THINKING)
        return await keyboard.evaluate(_LABELS)

    async def tap(self, *parts):
        """Tap, and wait until the bot has answered and redrawn the message."""
        await self.button(*parts).wait_for()
        async with self.redraw(), self.page.expect_response("**/tap") as answer:
            await self.button(*parts).click()
        await (await answer.value).body()

    @asynccontextmanager
    async def redraw(self):
        before = await self.with_buttons.element_handle()
        yield
        await before.wait_for_element_state("hidden")

    async def say(self, text):
        await self.page.fill("#text", text)
        await self.page.press("#text", "Enter")

    async def open_chat(self, kind):
        await self.page.click(f"#chats [value={kind}]")

    async def become(self, name):
        await self.page.locator("#people").get_by_text(name).click()

    async def call_the_bot(self):
        """Go to the empty chat of two, and wait there for the bot's card."""
        await self.open_chat("pair")
        await self.page.click(".welcome button")
        await self.page.wait_for_selector(".card")

    async def seat_both(self, family):
        """Send the card on offer, and sit down as each of the two."""
        await self.page.click(".card")
        await self.button(signs.JOIN).wait_for()
        for person in family.people:
            if person in family.pair.members:
                await self.become(person.name)
                await self.tap(signs.JOIN)

    async def next_day(self):
        today = self.page.locator("#today")
        before = await today.text_content()
        await self.page.click("#next-day")
        await expect(today).not_to_have_text(before)

    async def take_the_order(self, name):
        """Tap the group's scoreboard as this person, and wait for their order's board."""
        await self.open_chat("group")
        await self.become(name)
        await self.button(signs.ORDER).click()
        await expect(self.page.locator("#chats [value=private]")).to_have_attribute(
            "aria-pressed", "true"
        )
        await expect(self.messages.last).to_contain_text(signs.PICKER)

    async def play_until(self, sign):
        """Play as usual until the button to tap next has this sign."""
        while sign not in (choice := signs.usual_choice(await self.labels())):
            await self.tap(choice)

    async def cut_labels(self):
        return await self.page.evaluate(_CUT_LABELS)


@asynccontextmanager
async def visit(browser, url, viewport=PHONE, **options):
    options.setdefault("reduced_motion", "reduce")  # or each tap would wait for a slide to end
    async with await browser.new_context(viewport=viewport, **options) as context:
        context.set_default_timeout(PATIENCE)
        visitor = Visitor(await context.new_page())
        await visitor.page.goto(url)
        await visitor.me.wait_for()
        yield visitor
        assert visitor.errors == []
        root = url.partition("?")[0]
        assert [address for address in visitor.requests if not address.startswith(root)] == []
