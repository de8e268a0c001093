"""Links, pictures and embeds, with a preview of what the reader gets."""

from collections.abc import Mapping

from defilade.page import sharing
from defilade.page.app import App
from defilade.page.commands.exporting import file_name
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, icon_button, row, segments
from defilade.render.markup import Content, Markup, tag
from defilade.render.picture import picture_of
from defilade.render.remembered import Same
from defilade.rules.battlefield import Battlefield
from defilade.rules.explain import listed
from defilade.rules.redact import teams
from defilade.rules.shot import take_shot
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene
from defilade.world.figures import Figure

_TABS = (("link", "Link"), ("picture", "Picture"), ("embed", "Embed"))
# The most that the largest QR code holds, and the most that chat apps pass on whole.
_QR_BYTES, _CHAT_BYTES = 2953, 2000
_MOST_ASKED = 12


def body(app: App) -> Content:
    scene, state, audience = sharing.shared_scene(app), app.sharing, sharing.audience_of(app)
    drawing = app.kept("preview", Same(scene), picture_of, scene, "light", "share-")
    audiences = [("players", "Players: no GM secrets")]
    audiences += [
        (sharing.TEAM + t, f"{t}: only what it perceives") for t in teams(app.editor.scene)
    ]
    audiences.append(("gm", "GM: everything"))
    if app.editor.team:
        audiences = [choice for choice in audiences if choice[0] == audience]
    try:
        link = app.kept("link", Same(scene), sharing.link_to, app.address, scene)
        ways = {"link": _link, "picture": _picture, "embed": _embed}[state.tab](
            app, scene, link, drawing.alt
        )
    except SceneError as error:
        ways = tag("p", f"No link can be made: {error}. Download the scene instead.", cls="refusal")
    controls = [
        segments("How to share", _TABS, state.tab, ["sharing", "tab"]),
        field(FormField("audience", "For", "choice", audiences), audience, ["sharing", "audience"]),
        audience == "players" and _lurking(app, scene),
        ways,
        app.address.startswith("file:")
        and aside("This copy is a file, so its links work only on this device."),
    ]
    return tag("div", tag("div", controls), tag("div", drawing.svg, id="preview"), cls="sharing")


def _lurking(app: App, scene: Scene) -> Content:
    """Nothing says whose side the readers are on, so the author is told whom they will see."""
    names = app.kept("lurking", Same(scene), _unnoticed, scene)
    advice = "Choose their team above, or mark it secret under Edit."
    words = f"Readers will see {listed(names)}, invisible or hiding. {advice}"
    return bool(names) and tag("p", words, cls="warning")


def _unnoticed(scene: Scene) -> list[str]:
    field = Battlefield(scene)
    figures = list(field.figures.values())

    def hides(figure: Figure) -> bool:
        foes = (
            other
            for other in figures[:_MOST_ASKED]
            if other is not figure and not other.allied_with(figure)
        )
        return any(take_shot(field, foe, figure).perception.hidden for foe in foes)

    return [
        t.label for t in scene.tokens if t.invisible or (t.stats and hides(field.figures[t.id]))
    ]


def _link(_: App, scene: Scene, link: str, __: str) -> Content:
    return [
        _snippets({"Link": link}),
        aside(
            "The scene, its rules and its options are in the link itself. Pictures stay out of it",
            ": send a file to include them." if scene.assets else ".",
        ),
        len(link) > _CHAT_BYTES
        and aside(f"At {len(link):,} characters, some chat apps will cut it short."),
        tag("img", id="qr", data_qr=link, alt="QR code of the link")
        if len(link) <= _QR_BYTES
        else aside("It is too long for a QR code."),
        row(button("Download as a file", ["download-shared", "json"], "download")),
    ]


def _picture(app: App, scene: Scene, link: str, alt: str) -> Content:
    file = file_name(scene.name, ".png")
    return [
        aside(
            "For any wiki. The picture links to the live scene, and dropping it here reopens it."
        ),
        _downloads(app, file),
        _snippets(sharing.picture_snippets(link, app.sharing.picture_url, file, alt)),
    ]


def _embed(app: App, scene: Scene, link: str, alt: str) -> Content:
    file = file_name(scene.name, ".png")
    query = "?embed&gm#" if sharing.audience_of(app) == "gm" else "?embed#"
    picture = app.sharing.picture_url or file
    return [
        aside("For sites that allow frames. Readers can drag tokens, and walls are locked."),
        _snippets(sharing.frame_snippets(app.address, link.replace("#", query, 1), picture, alt)),
        aside("The second shows a picture, and starts only when tapped."),
        _downloads(app, file),
    ]


def _downloads(app: App, file: str) -> Content:
    address = FormField("picture_url", "Its address once uploaded", placeholder=file)
    return [
        row(
            button(f"Download {kind.upper()}", ["download-shared", kind], "download")
            for kind in ("png", "svg")
        ),
        field(address, app.sharing.picture_url, ["sharing", "picture_url"]),
    ]


def _snippets(snippets: Mapping[str, str]) -> list[Markup]:
    return [
        tag(
            "div",
            tag("label", tag("span", name), tag("input", type="text", value=text, readonly=True)),
            icon_button(f"Copy {name}", ["effect", "copy", text, f"{name} copied."], "copy"),
            cls="snippet",
        )
        for name, text in snippets.items()
    ]
