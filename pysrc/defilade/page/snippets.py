"""Links and ready snippets. A name in one stays text in that snippet's own syntax."""

import re
from urllib.parse import quote

from defilade.formats import links
from defilade.players.exploring import with_rough_fog
from defilade.render.markup import Markup, shortened, tag
from defilade.scene.model import Scene

_LONGEST_ALT = 300
# In an article. A wider picture is shown at this width, and so is sharper.
_WIDEST = 900
# Its usual skin does not shrink a picture to fit the article.
_IN_MEDIAWIKI = 720
_FRAME, _ALIVE = "Frame", "Picture that comes alive"
_SITE = re.compile(r"(\w+:)?//[^/?#]*")


def file_name(name: str | None, suffix: str) -> str:
    """One that every system, and every wiki's link syntax, takes as it is."""
    return (re.sub(r"[^\w-]+", "-", name or "").strip("-")[:60] or "battle-map") + suffix


def link_to(address: str, scene: Scene, for_players: bool = False) -> str:
    code = links.pack(with_rough_fog(scene), for_players)
    return f"{_safe_url(address)}{links.FRAGMENT}{code}"


def picture_snippets(link: str, picture: str, file: str, alt: str, width: int) -> dict[str, str]:
    """`picture` is where the file will be once it is uploaded."""
    url, alt, width = _safe_url(picture or file), shortened(alt, _LONGEST_ALT), min(width, _WIDEST)
    entities = re.sub(r"[^\w\s.,%+()-]|_", lambda sign: f"&#{ord(sign[0])};", alt)
    image = tag("img", src=url, alt=alt, width=width, style="max-width:100%;height:auto")
    return {
        "HTML": tag("a", image, href=link),
        "Markdown": f"[![{entities}]({url})]({link})",
        "MediaWiki": f"[[File:{file}|{min(width, _IN_MEDIAWIKI)}px|link={link}|alt={entities}]]",
        "BBCode": f"[url={link}][img]{url}[/img][/url]",
    }


def frame_snippets(address: str, link: str, picture: str, alt: str) -> dict[str, str]:
    """`link` is the embed's own address."""
    return {_FRAME: _frame(link, alt), _ALIVE: _element(address, link, picture, alt)}


def art_snippets(address: str, query: str, file: str, alt: str) -> dict[str, str]:
    """`file` is the address of an SVG, which is both the picture and the scene with its art."""
    link = f"{_safe_url(address)}{query}&scene={quote(file, safe='/:')}"
    frame = {_FRAME: _frame(link, alt)} if is_at_home(address, file) else {}
    return {**frame, _ALIVE: _element(address, query, file, alt, carried=True)}


def beside(address: str, file: str) -> str:
    return address.strip().rpartition("/")[0] + "/" * ("/" in address) + file


def is_at_home(address: str, url: str) -> bool:
    """Whether it is on the page's own origin, or names none."""
    site = _SITE.match(url)
    return site is None or f"{address.casefold()}/".startswith(f"{site[0].casefold()}/")


def element_script(address: str) -> Markup:
    return tag("script", src=_safe_url(beside(address, "defilade-map.js")), defer=True)


def _frame(link: str, alt: str) -> str:
    title = shortened(alt, _LONGEST_ALT)
    return tag("iframe", src=link, title=title, width="100%", height=480, loading="lazy")


def _element(address: str, link: str, picture: str, alt: str, carried: bool = False) -> str:
    about = {"picture": _safe_url(picture), "alt": shortened(alt, _LONGEST_ALT)}
    return element_script(address) + tag("defilade-map", src=link, **about, carried=carried)


def _safe_url(url: str) -> str:
    """Without the brackets, bars, quotes and spaces that would end it early in some syntax."""
    return quote(url.strip(), safe="/:?&=%+,@~")
