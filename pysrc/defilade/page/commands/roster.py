"""The roster: keeping tokens, and putting them on a map."""

from collections.abc import Awaitable, Sequence

from defilade.editor.party import party_of
from defilade.editor.rights import Right
from defilade.editor.tools.party import PartyTool
from defilade.formats.imported import Choice, counted
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.library import scenes_of
from defilade.rules.explain import listed
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene, Token
from defilade.storage import roster
from defilade.storage.roster import Party
from defilade.storage.store import Store

_MOST_NAMED = 3


def restore(app: App, choices: Sequence[Choice]) -> None:
    """A backup's parties join those that are here, and replace none."""

    async def work() -> None:
        store, added, problems = scenes_of(app).library.store, 0, []
        there = await roster.read(store)
        for choice in choices:
            try:
                scene = choice.open().scene
            except SceneError as error:
                problems.append(f"Could not open {choice.name or 'a party'}: {error}")
                continue
            same = next((party for party in there if roster.is_same(party.scene, scene)), None)
            # Written even so, for its portraits may have been lost.
            await roster.keep(store, scene, same)
            added += same is None
        lead = f"Roster: {added} added, of the {len(choices)} in the backup."
        app.notices.tell(lead, *problems, key="roster")

    _spawn(app, work())


def _spawn(app: App, work: Awaitable[None]) -> None:
    async def run() -> None:
        try:
            await work
        finally:
            await scenes_of(app).read_roster()

    app.tasks.spawn(run())


def _keep_chosen(app: App) -> None:
    tokens = [thing for thing in app.viewer.chosen if isinstance(thing, Token)]
    names = [token.label for token in tokens]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    _keep(app, tokens, listed(names) if names else "")


def _keep_team(app: App, team: str) -> None:
    _keep(app, [token for token in app.viewer.scene.tokens if token.team == team], team)


def _keep(app: App, tokens: Sequence[Token], name: str) -> None:
    if not tokens:
        raise SceneError("Select a token first.")
    scene, store = party_of(app.viewer.scene, tokens, name[: limits.TEXT]), _store(app)

    async def work() -> None:
        old = next((party for party in await roster.read(store) if _is_older(party, scene)), None)
        await roster.keep(store, scene, old)
        done = "is brought up to date in" if old else "is in"
        app.notices.tell(f"{name} {done} the roster, under the Token tool.")

    _spawn(app, work())


def _is_older(party: Party, scene: Scene) -> bool:
    """Every fight has a team called Red, so a name alone does not make it the same party."""
    if party.scene is None or party.scene.name != scene.name:
        return False
    return {token.label for token in party.scene.tokens} <= {token.label for token in scene.tokens}


def _store(app: App) -> Store:
    return scenes_of(app).library.store


def _find(app: App, key: str) -> Party:
    party = next((party for party in scenes_of(app).parties if party.key == key), None)
    if party is None:
        raise SceneError("That party is no longer in the roster.")
    return party


def _place(app: App, key: str) -> None:
    if (party := _find(app, key)).scene is None:
        raise SceneError("That party is damaged. A backup carries its text as it is.")
    scene = scenes_of(app).library.without_lost_pictures(party.scene)
    app.hand.use(PartyTool(app.viewer, scene, app.layout.middle))
    app.layout.dialog, app.layout.expanded = None, False
    app.notices.dismiss("report")
    app.notices.tell(f"{party.name}: {counted(len(scene.tokens), 'token~')} placed.")


def _rename(app: App, key: str, name: str) -> None:
    party = _find(app, key)
    if party.scene and name.strip():
        _spawn(app, roster.keep(_store(app), edits.amend(party.scene, name=name.strip()), party))


def _drop(app: App, key: str) -> None:
    party = _find(app, key)

    async def work() -> None:
        await roster.drop(_store(app), party)
        scenes_of(app).dropped = party
        undo = [("Bring it back", ["party-back"])] if party.scene else []
        app.notices.tell(f"{party.name} is off the roster.", key="deleted", actions=undo)

    _spawn(app, work())


def _bring_back(app: App) -> None:
    scenes = scenes_of(app)
    party, scenes.dropped = scenes.dropped, None
    app.notices.dismiss("deleted")
    if party and party.scene:
        _spawn(app, roster.keep(_store(app), party.scene))


COMMANDS: Commands = needing(
    Right.EDIT,
    {
        "keep-chosen": _keep_chosen,
        "keep-team": _keep_team,
        "place-party": _place,
        "rename-party": _rename,
        "drop-party": _drop,
        "party-back": _bring_back,
    },
)
