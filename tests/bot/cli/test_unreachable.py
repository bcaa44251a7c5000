import json

from tests.stage import Stage


async def test_status_counts_the_chats_that_have_removed_or_blocked_the_bot(program, tmp_path):
    async def counts():
        _, out, _ = await program.run("status", "--json", DATABASE_PATH=str(stage.database))
        return [json.loads(out)[key] for key in ("chats", "live_games", "unreachable_chats")]

    async with Stage(tmp_path) as stage:
        family, work = stage.group("Family"), stage.group("Work")
        anna = family.person("Anna")
        for human in (anna, anna.in_private, work.person("Oleg")):
            await human.says("/newgame")
        family.chat.remove_bot()
        anna.in_private.place.chat.block_bot()
        await stage.settle()
        assert await counts() == [3, 3, 2]
        family.chat.add_bot()
        await stage.settle()
        assert await counts() == [3, 3, 1]
