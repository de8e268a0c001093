"""Links, pictures and embeds, with a preview of what the reader gets."""

from collections.abc import Mapping

from defilade.page import snippets
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, icon_button, row, segments
from defilade.page.snippets import file_name
from defilade.page.state.sharing import GM, PLAYERS
from defilade.remembered import Same
from defilade.render.markup import Content, Markup, tag
from defilade.render.picture import picture_of
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene

_TABS = (("link", "Link"), ("picture", "Picture"), ("embed", "Embed"))
# The most that the largest QR code holds, and the most that chat apps pass on whole.
_QR_BYTES, _CHAT_BYTES = 2953, 2000
_AUDIENCES = {PLAYERS: "Players: no GM secrets", GM: "GM: everything"}


def body(app: App) -> Content:
    sharing, scene, storey = app.sharing, app.sharing.scene, app.viewer.storey
    drawing = sharing.kept(
        "preview", (Same(scene), storey), picture_of, scene, "light", "share-", storey
    )
    audiences = [
        (key, _AUDIENCES[key] if team is None else f"{team}: only whom it perceives")
        for key, team in sharing.audiences.items()
    ]
    try:
        link = sharing.kept("link", Same(scene), snippets.link_to, app.host.address, scene)
        ways = {"link": _link, "picture": _picture, "embed": _embed}[sharing.form.way](
            app, scene, link, drawing.alt
        )
    except SceneError as error:
        ways = tag("p", f"No link can be made: {error}. Download the scene instead.", cls="refusal")
    controls = [
        segments("How to share", _TABS, sharing.form.way, ["share-as"]),
        field(FormField("audience", "For", "choice", audiences), sharing.audience, ["share-with"]),
        [tag("p", words, cls="warning") for words in sharing.cautions],
        ways,
        app.host.address.startswith("file:")
        and aside("This copy is a file, so its links work only on this device."),
    ]
    # A copy has the whole map, and in a team's view the table is looking on.
    preview = app.viewer.team is None and tag("div", drawing.svg, id="preview")
    return tag("div", tag("div", controls), preview, cls="sharing")


def _link(_: App, scene: Scene, link: str, __: str) -> Content:
    return [
        _snippets({"Link": link}),
        aside(
            "The scene, its rules and its options are in the link itself. ",
            "Pictures and the log stay" if scene.log else "Pictures stay",
            " out of it: send a file to include them."
            if scene.assets or scene.log
            else " out of it.",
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
        _snippets(snippets.picture_snippets(link, app.sharing.form.picture_url, file, alt)),
    ]


def _embed(app: App, scene: Scene, link: str, alt: str) -> Content:
    file = file_name(scene.name, ".png")
    query = "?embed&gm#" if app.sharing.audience == GM else "?embed#"
    picture = app.sharing.form.picture_url or file
    return [
        aside("For sites that allow frames. Readers can drag tokens, and walls are locked."),
        _snippets(
            snippets.frame_snippets(app.host.address, link.replace("#", query, 1), picture, alt)
        ),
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
        field(address, app.sharing.form.picture_url, ["picture-url"]),
    ]


def _snippets(texts: Mapping[str, str]) -> list[Markup]:
    return [
        tag(
            "div",
            tag("label", tag("span", name), tag("input", type="text", value=text, readonly=True)),
            icon_button(f"Copy {name}", ["copy-snippet", name, text], "copy"),
            cls="snippet",
        )
        for name, text in texts.items()
    ]
