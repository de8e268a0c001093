"""Links, pictures and embeds, with a preview of what the reader gets."""

from collections.abc import Mapping

from defilade.formats.native import used_assets
from defilade.page import shared_pictures, snippets
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.party import question
from defilade.page.panels.widgets import aside, button, field, icon_button, row, section, segments
from defilade.page.shared_pictures import Shared
from defilade.page.state.sharing import EVERY_STEP, GM, NO_STEP, WHOLE_MAP
from defilade.remembered import Same
from defilade.render.markup import Content, Markup, shortened, tag
from defilade.scene.errors import SceneError
from defilade.scene.steps import caption_of

_TABS = (("link", "Link"), ("picture", "Picture"), ("embed", "Embed"))
# The most that the largest QR code holds, and the most that chat apps pass on whole.
_QR_BYTES, _CHAT_BYTES = 2953, 2000
_AUDIENCES = {WHOLE_MAP: "Whole map", GM: "GM: everything"}
_PARTS = [("map", "The whole map"), ("fight", "The fight"), ("view", "What is in view")]
_WIDTHS = [(str(width), f"{width:,} pixels") for width in (400, 600, 900, 1200, 1800, 2700, 3600)]


def body(app: App) -> Content:
    if app.sharing.needs_party:
        others = (button(words, ["share-with", key]) for key, words in _AUDIENCES.items())
        return [question(app.viewer.scene), section("Or share more, just this once", row(others))]
    sharing, scene, way = app.sharing, app.sharing.scene, app.sharing.form.way
    if way == "picture":
        shown = shared_pictures.pictures(app)[0]
    else:
        shown = (shared_pictures.of_the_link if way == "link" else shared_pictures.of_the_embed)(
            app
        )
    inputs = Same(scene), shown[1:], bool(shown.scene.assets)
    drawing = sharing.kept("preview", inputs, shown.drawn, "share-")
    audiences = [
        (key, _AUDIENCES[key] if team is None else f"{team}: only what it knows")
        for key, team in sharing.audiences.items()
    ]
    try:
        marked = sharing.audience != GM
        link = sharing.kept(
            "link", (Same(scene), marked), snippets.link_to, app.host.address, scene, marked
        )
        ways = {"link": _link, "picture": _picture, "embed": _embed}[way](
            app, shown, link, drawing.alt
        )
    except SceneError as error:
        ways = tag("p", f"No link can be made: {error}. Download the scene instead.", cls="refusal")
    whole = sharing.audience == WHOLE_MAP and app.viewer.is_gm
    hint = "All but what is marked secret, explored or not." if whole else None
    controls = [
        segments("How to share", _TABS, way, ["share-as"]),
        field(
            FormField("audience", "For", "choice", audiences, hint),
            sharing.audience,
            ["share-with"],
        ),
        [tag("p", words, cls="warning") for words in sharing.cautions],
        ways,
        app.host.address.startswith("file:")
        and aside("This copy is a file, so its links work only on this device."),
    ]
    return tag("div", tag("div", controls), tag("div", drawing.svg, id="preview"), cls="sharing")


def _link(app: App, _: Shared, link: str, __: str) -> Content:
    scene = app.sharing.scene
    return [
        _snippets({"Link": link}),
        _if_long(link),
        aside(
            "The scene, its rules and its options are in the link itself. ",
            "Pictures and the log stay" if scene.log else "Pictures stay",
            " out of it: send a file to include them."
            if scene.assets or scene.log
            else " out of it.",
        ),
        tag("img", id="qr", data_qr=link, alt="QR code of the link")
        if len(link) <= _QR_BYTES
        else aside("It is too long for a QR code."),
        row(button("Download as a file", ["download-shared", "json"], "download")),
    ]


def _picture(app: App, shown: Shared, _: str, __: str) -> Content:
    form, scene, wanted = app.sharing.form, shown.scene, shared_pictures.pictures(app)
    steps = [(EVERY_STEP, "Every step, in a ZIP"), (NO_STEP, "The map as it stands")]
    steps += [
        (str(n), shortened(f"{n + 1}. {caption_of(scene, n)}", 40)) for n in range(len(scene.steps))
    ]
    several = len(wanted) > 1
    # Each links to what it carries, so that a link gives no more than its picture.
    marked = app.sharing.audience != GM
    told = app.sharing.kept("picture links", Same(wanted), _links_and_alts, app, wanted, marked)
    texts = [
        snippets.picture_snippets(
            link,
            snippets.beside(form.picture_url, one.file + ".png") if several else form.picture_url,
            one.file + ".png",
            alt,
            form.width,
        )
        for one, (link, alt) in zip(wanted, told, strict=True)
    ]
    return [
        field(FormField("part", "Shows", "choice", _PARTS), form.part, ["share-part"]),
        field(FormField("width", "Width", "choice", _WIDTHS), form.width, ["share-width"]),
        bool(scene.steps)
        and field(FormField("step", "Of", "choice", steps), form.step, ["share-step"]),
        row(_download(f"Download {kind.upper()}", kind) for kind in ("png", "svg")),
        _address(form.picture_url, shown.file + ".png", "picture-url"),
        _snippets({name: " ".join(text[name] for text in texts) for name in texts[0]}),
        _if_long(max((link for link, _alt in told), key=len)),
        aside(
            "For any wiki. The picture links to the live scene, and dropping it here reopens it."
        ),
    ]


def _links_and_alts(app: App, pictures: list[Shared], marked: bool) -> list[tuple[str, str]]:
    sheets = (one.sheet for one in pictures)
    return [(snippets.link_to(app.host.address, s.carried, marked), s.alt) for s in sheets]


def _embed(app: App, shown: Shared, link: str, alt: str) -> Content:
    form, address = app.sharing.form, app.host.address
    query, file = "?embed&gm" if app.sharing.audience == GM else "?embed", shown.file + ".svg"
    lead = [
        aside("For sites that allow frames. Readers can drag tokens, and walls are locked."),
        bool(used_assets(app.sharing.scene))
        and field(FormField("art", "With its art", "flag"), form.with_art, ["share-art"]),
    ]
    if not shared_pictures.embeds_art(app):
        link = link.replace("#", f"{query}#", 1)
        return [
            lead,
            _snippets(snippets.frame_snippets(address, link, form.file_url or file, alt)),
            _if_long(link),
            aside("The second shows a picture, and starts only when tapped."),
            row(_download("Download its picture", "embed")),
            _address(form.file_url, file, "file-url"),
        ]
    url = form.file_url.strip() or snippets.beside(address, file)
    return [
        lead,
        row(_download("Download the map with its art", "embed")),
        aside("Upload that one file beside Defilade's own page, or say where it is."),
        _address(form.file_url, url, "file-url"),
        _snippets(snippets.art_snippets(address, query, url, alt)),
        aside(
            "The second shows the picture, and starts only when tapped. "
            if snippets.is_at_home(address, url)
            else "A plain frame can load it only from Defilade's own site. ",
            "For this one, the file may also be on the article's site.",
        ),
    ]


def _if_long(link: str) -> Content:
    words = f"The link has {len(link):,} characters. Some chat apps and forums cut one at 2,000."
    return len(link) > _CHAT_BYTES and tag("p", words, cls="warning")


def _download(words: str, kind: str) -> Markup:
    return button(words, ["download-shared", kind], "download")


def _address(typed: str, usual: str, command: str) -> Markup:
    return field(FormField("url", "Its address once uploaded", placeholder=usual), typed, [command])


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
