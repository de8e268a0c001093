"""Share: where the scene is going, the one thing that works there, and a preview of it."""

from typing import NamedTuple

from defilade.formats.native import used_assets
from defilade.page import shared_pictures, shared_text
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.party import question
from defilade.page.panels.snapshot import snapshot_words
from defilade.page.panels.widgets import aside, button, field, fold, row, segments
from defilade.page.shared_pictures import Shared, has_answer
from defilade.page.state.host import Command
from defilade.page.state.sharing import EVERY_STEP, GM, NO_STEP, WHOLE_MAP
from defilade.remembered import Same
from defilade.render.markup import NOTHING, Content, Markup, shortened, tag
from defilade.scene.errors import SceneError
from defilade.scene.model import teams
from defilade.scene.steps import caption_of

_QUESTION = "Where is it going?"
_PLACES = (("chat", "A chat"), ("wiki", "A wiki"), ("frame", "A frame"), ("file", "A file"))
_WIKIS = [
    ("Markdown", "GitHub (Markdown)"),
    ("MediaWiki", "MediaWiki"),
    ("BBCode", "A forum (BBCode)"),
    ("HTML", "Another (HTML)"),
]
_FRAMES = (("html", "A site that takes HTML"), ("address", "Notion and the like"))
_FILES = (("json", "The scene"), ("png", "PNG"), ("svg", "SVG"))
_AUDIENCES = {WHOLE_MAP: "Whole map", GM: "GM: everything"}
_PARTS = [
    ("shot", "The shot"),
    ("fight", "The fight"),
    ("map", "The whole map"),
    ("view", "What is in view"),
]
_WIDTHS = [(str(width), f"{width:,} pixels") for width in (400, 600, 900, 1200, 1800, 2700, 3600)]
# The most that the largest QR code holds, and the most that chat apps pass on whole.
_QR_BYTES, _CHAT_BYTES = 2953, 2000


class _Offer(NamedTuple):
    """What a place has above the preview, under it, and among the folded options."""

    main: Content
    beside: Content = None
    options: Content = None


def body(app: App) -> Content:
    sharing = app.sharing
    if sharing.needs_party:
        return _who_is_it_for(app)
    shown = shared_pictures.preview(app)
    inputs = Same(sharing.scene), shown[1:], bool(shown.scene.assets)
    drawing = sharing.kept("preview", inputs, shown.drawn, "share-")
    place = sharing.form.place
    offer = {"chat": _chat, "wiki": _wiki, "frame": _frame, "file": _file}[place](app, shown)
    first = [
        tag("h3", _QUESTION),
        segments(_QUESTION, _PLACES, place, ["share-to"]),
        map(_warning, sharing.cautions),
        offer.main,
        _what_it_shows(app),
    ]
    options = [_audience(app), _picture_options(app), offer.options]
    rest = [offer.beside, fold("More options", options, key="share-options")]
    parts = tag("div", first), tag("div", drawing.svg, id="preview"), tag("div", rest)
    return tag("div", parts, cls="sharing", id="share")


def _who_is_it_for(app: App) -> Content:
    """Where the scene looks like an argument and not a game, the way past the question leads."""
    scene = app.viewer.scene
    is_argument = len(scene.tokens) <= 2 or not teams(scene)
    whole, everything = (["share-with", key] for key in _AUDIENCES)
    one_off = tag(
        "section",
        tag("p", tag("b", "Only settling an argument?")),
        row(
            button(_AUDIENCES[WHOLE_MAP], whole, cls="primary" if is_argument else None),
            button(_AUDIENCES[GM], everything, cls="bare"),
        ),
        aside("The whole map shows both sides, less what is marked secret, just this once."),
    )
    asked = tag("section", question(scene))
    return tag("div", [one_off, asked] if is_argument else [asked, one_off], id="share-question")


def _what_it_shows(app: App) -> Content:
    sharing, viewer = app.sharing, app.viewer
    team = sharing.audiences[sharing.audience]
    if sharing.audience == GM:
        return _warning("This has everything, with your notes and secrets.")
    if team is None:
        return viewer.is_gm and aside("It shows all but what is marked secret, explored or not.")
    if viewer.is_gm and viewer.source and viewer.target and not has_answer(sharing.scene):
        return [
            _warning(f"{team} does not know of both sides of this shot, so it has no answer."),
            row(button("Show the whole map", ["share-with", WHOLE_MAP])),
        ]
    return aside("It shows only what ", tag("bdi", team), " knows.")


def _chat(app: App, _: Shared) -> _Offer:
    scene = app.sharing.scene
    try:
        link = shared_text.text(app)
    except SceneError:
        code = NOTHING
    else:
        code = aside("It is too long for a QR code.")
        if len(link) <= _QR_BYTES:
            code = tag("img", id="qr", data_qr=link, alt="QR code of the link")
    about = aside(
        "The link opens the map itself. ",
        snapshot_words(scene),
        bool(used_assets(scene)) and " Art stays out of a link.",
    )
    return _Offer(
        [_main("Copy image", ["copy-image"], "copy"), button("Copy link", ["copy-shared"], "copy")],
        [about, _text(app)],
        [row(_download("Download PNG", "png")), code],
    )


def _wiki(app: App, shown: Shared) -> _Offer:
    form = app.sharing.form
    main: list[Content] = [
        field(FormField("syntax", "Which kind?", "choice", _WIKIS), form.syntax, ["share-syntax"]),
        _extra(app, "with_picture", "With a picture", "You upload it to the wiki."),
    ]
    about = "A link that opens this map. "
    if form.with_picture:
        count = len(shared_pictures.pictures(app))
        words = "Download the picture" if count == 1 else f"Download {count} pictures"
        upload: Content = aside(
            f"Upload it as {shown.file}.png." if count == 1 else "Upload them under their names."
        )
        if form.syntax != "MediaWiki":
            label = "Upload it. Its address" if count == 1 else "Upload them. The first's address"
            upload = _address(label, form.picture_url, "picture-url")
        main += [_download(words, "png"), upload]
        about = "A picture that opens its map when tapped. "
    return _Offer([main, _copy(app)], aside(about, snapshot_words(shown.sheet.carried)))


def _frame(app: App, _: Shared) -> _Offer:
    form, scene = app.sharing.form, app.sharing.scene
    main: list[Content] = [segments("Which site?", _FRAMES, form.frame, ["share-frame"])]
    if used_assets(scene):
        main.append(_extra(app, "with_art", "With its art", "You upload one file."))
    if form.frame == "html":
        hint = "It loads when tapped. You upload the picture."
        alive = _extra(app, "comes_alive", "A picture that comes alive", hint)
    else:
        alive = NOTHING
    if shared_text.needs_upload(app):
        art = shared_pictures.embeds_art(app)
        main += [
            _download("Download the map with its art" if art else "Download the picture", "embed"),
            art and aside(_where_art_goes(app)),
            _address("Upload it. Its address", form.file_url, "file-url"),
        ]
    how = "Paste it, and choose to embed it. " if form.frame == "address" else None
    about = aside(how, "Readers can drag the tokens. ", snapshot_words(scene))
    return _Offer([main, _copy(app)], about, alive)


def _where_art_goes(app: App) -> str:
    if app.sharing.form.frame == "address":
        return "The file must go on the same site as Defilade."
    return "The file must go on the same site as Defilade, or on the article's."


def _file(app: App, _: Shared) -> _Offer:
    kind = app.sharing.form.file
    words, about = "Download the scene", "It has the art too, and opens in Defilade."
    if kind != "json":
        words, about = f"Download {kind.upper()}", "Dropped on Defilade, it opens as the map."
        if len(app.sharing.steps) > 1:
            about = "A ZIP with a picture of each step. Dropped on Defilade, each opens its step."
    main = [
        segments("Which file?", _FILES, kind, ["share-file"]),
        _main(words, ["download-shared", kind], "download"),
    ]
    return _Offer(main, aside(about))


def _audience(app: App) -> Markup:
    choices = [
        (key, _AUDIENCES[key] if team is None else f"{team}: only what it knows")
        for key, team in app.sharing.audiences.items()
    ]
    entry = FormField("audience", "For", "choice", choices)
    return field(entry, app.sharing.audience, ["share-with"])


def _picture_options(app: App) -> Content:
    if not shared_pictures.makes_pictures(app):
        return None
    form, scene = app.sharing.form, app.sharing.scene
    steps = [] if form.place == "chat" else [(EVERY_STEP, "Every step, in a ZIP")]
    steps += [(NO_STEP, "The map as it stands")]
    steps += [
        (str(n), shortened(f"{n + 1}. {caption_of(scene, n)}", 40)) for n in range(len(scene.steps))
    ]
    return [
        field(FormField("part", "Shows", "choice", _PARTS), form.part, ["share-part"]),
        field(FormField("width", "Width", "choice", _WIDTHS), form.width, ["share-width"]),
        bool(scene.steps)
        and field(FormField("step", "Of", "choice", steps), form.step, ["share-step"]),
    ]


def _copy(app: App) -> Content:
    """The main button for a text, and the text."""
    name = shared_text.name(app)
    copy = _main("Copy address" if name == "Address" else f"Copy {name}", ["copy-shared"], "copy")
    return [copy, not shared_text.what_is_missing(app) and _text(app)]


def _text(app: App) -> Content:
    try:
        text, length = shared_text.text(app), len(shared_text.longest_link(app))
    except SceneError as error:
        return tag("p", f"No link can be made: {error}. Share a file instead.", cls="refusal")
    shown = tag("input", type="text", value=text, readonly=True, aria_label=shared_text.name(app))
    too_long = f"The link has {length:,} characters. Some chat apps and forums cut one at 2,000."
    return [
        tag("div", shown, cls="snippet"),
        length > _CHAT_BYTES and _warning(too_long),
        app.host.address.startswith("file:")
        and aside("This copy is a file, so its links work only on this device."),
    ]


def _main(words: str, command: Command, symbol: str) -> Markup:
    return button(words, command, symbol, cls="primary")


def _download(words: str, kind: str) -> Markup:
    return button(words, ["download-shared", kind], "download")


def _extra(app: App, name: str, label: str, needs: str) -> Markup:
    entry = FormField(name, label, "flag", hint=needs)
    return field(entry, getattr(app.sharing.form, name), ["share-extra", name])


def _address(label: str, typed: str, command: str) -> Markup:
    return field(FormField("url", label, placeholder="https://"), typed, [command])


def _warning(words: str) -> Markup:
    return tag("p", words, cls="warning")
