"""What the site builder has Python write beforehand: the map's styles and its first picture."""

from urllib.parse import quote

from defilade.formats.native import dumps
from defilade.page.examples import example
from defilade.render.backdrop import weaves
from defilade.render.fog import clouds
from defilade.render.markup import tag
from defilade.render.picture import bare_map
from defilade.render.theme import page_style
from defilade.scene import edits
from defilade.scene.model import Scene

PICTURE_WIDTH = 900


def generated_files(index_html: str, scene: Scene | None = None) -> dict[str, str]:
    """With a scene, the page holds it and opens on it."""
    first = bare_map(edits.amend(scene, assets={}) if scene else example(), PICTURE_WIDTH)
    source = "data:image/svg+xml," + quote(first, safe=" =/:;,(){}")
    fillings = {
        "<!--first-picture-->": tag(
            "img", id="first-picture", alt="", elementtiming="first-picture", src=source
        ),
        "<!--weaves-->": weaves() + clouds(),
        "<!--scene-->": tag("template", dumps(scene), id="held-scene") if scene else "",
    }
    for marker, filling in fillings.items():
        index_html = index_html.replace(marker, filling, 1)
    return {"index.html": index_html, "styles/map.css": page_style()}
