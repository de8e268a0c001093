"""The one text that Share gives for a place: a link, a snippet or an address."""

from defilade.page import shared_pictures, snippets
from defilade.page.app import App
from defilade.page.state.sharing import GM
from defilade.remembered import Same
from defilade.render import ruling
from defilade.render.markup import shortened
from defilade.render.picture import judged
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene

_NO_ADDRESS = "Upload the file first, and paste its address here."


def name(app: App) -> str:
    form = app.sharing.form
    if form.place == "frame":
        return "Address" if form.frame == "address" else "HTML"
    return form.syntax if form.place == "wiki" else "Link"


def text(app: App) -> str:
    """It never points at a file unless the author has said where that is."""
    if missing := what_is_missing(app):
        raise SceneError(missing)
    form = app.sharing.form
    if form.place == "frame":
        return _for_a_frame(app)
    if form.place != "wiki":
        return _link(app)
    if form.with_picture:
        return _pictures(app)
    scene = app.sharing.scene
    return snippets.text_link(
        form.syntax, _link(app), app.sharing.kept("title", Same(scene), _title, scene)
    )


def needs_upload(app: App) -> bool:
    form = app.sharing.form
    if form.place == "frame":
        return shared_pictures.embeds_art(app) or _comes_alive(app)
    return form.place == "wiki" and form.with_picture


def what_is_missing(app: App) -> str | None:
    form = app.sharing.form
    if not needs_upload(app):
        return None
    if form.place == "wiki":
        return None if form.picture_url.strip() or form.syntax == "MediaWiki" else _NO_ADDRESS
    if not form.file_url.strip():
        return _NO_ADDRESS
    if form.frame == "address" and not snippets.is_at_home(app.host.address, form.file_url.strip()):
        return "For a bare address, the file must be on the same site as Defilade."
    return None


def longest_link(app: App) -> str:
    """Of those in the text. A frame with art has the scene in its file, and not in a link."""
    form = app.sharing.form
    if form.place == "wiki" and form.with_picture:
        return max((link for link, _ in _links_and_alts(app)), key=len)
    return "" if form.place == "frame" and shared_pictures.embeds_art(app) else _link(app)


def _link(app: App) -> str:
    scene, marked = app.sharing.scene, app.sharing.audience != GM
    inputs = Same(scene), marked
    return app.sharing.kept("link", inputs, snippets.link_to, app.host.address, scene, marked)


def _title(scene: Scene) -> str:
    verdict = judged(scene)[1]
    return shortened(
        ruling.headline(scene, verdict) if verdict else scene.name or "Battle map", 120
    )


def _pictures(app: App) -> str:
    form, pictures, texts = app.sharing.form, shared_pictures.pictures(app), []
    for picture, (link, alt) in zip(pictures, _links_and_alts(app), strict=True):
        where = f"{picture.file}.png"
        if form.syntax != "MediaWiki":
            several = len(pictures) > 1
            where = snippets.beside(form.picture_url, where) if several else form.picture_url
        texts.append(snippets.picture_link(form.syntax, link, where, alt, form.width))
    return " ".join(texts)


def _links_and_alts(app: App) -> list[tuple[str, str]]:
    """Each picture links to what it carries, so that a link gives no more than its picture."""
    pictures, marked = shared_pictures.pictures(app), app.sharing.audience != GM

    def make() -> list[tuple[str, str]]:
        sheets = (one.sheet for one in pictures)
        return [(snippets.link_to(app.host.address, s.carried, marked), s.alt) for s in sheets]

    return app.sharing.kept("picture links", (Same(pictures), marked), make)


def _comes_alive(app: App) -> bool:
    return app.sharing.form.comes_alive and app.sharing.form.frame == "html"


def _for_a_frame(app: App) -> str:
    form, address, file = app.sharing.form, app.host.address, app.sharing.form.file_url.strip()
    query = "?embed&gm" if app.sharing.audience == GM else "?embed"
    art = shared_pictures.embeds_art(app)
    if art:
        source = snippets.address_of_file(address, query, file)
    else:
        source = _link(app).replace("#", f"{query}#", 1)
    if form.frame == "address":
        return source
    alt = app.sharing.kept(
        "embed's alt", Same(app.sharing.scene), lambda: shared_pictures.of_the_embed(app).sheet.alt
    )
    # A plain frame may load a file only from Defilade's own site.
    if _comes_alive(app) or (art and not snippets.is_at_home(address, file)):
        return snippets.element(address, query if art else source, file, alt, carried=art)
    return snippets.frame(source, alt)
