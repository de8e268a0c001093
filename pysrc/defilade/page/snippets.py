"""Links and ready snippets. A name in one stays text in that snippet's own syntax."""

import re
from urllib.parse import quote

from defilade.formats import links
from defilade.page.state.sharing import Syntax
from defilade.players.exploring import with_rough_fog
from defilade.render.markup import Markup, shortened, tag
from defilade.scene.model import Scene

_LONGEST_ALT = 300
# In an article. A wider picture is shown at this width, and so is sharper.
_WIDEST = 900
# Its usual skin does not shrink a picture to fit the article.
_IN_MEDIAWIKI = 720
_SITE = re.compile(r"(\w+:)?//[^/?#]*")


def file_name(name: str | None, suffix: str) -> str:
    """One that every system, and every wiki's link syntax, takes as it is."""
    return (re.sub(r"[^\w-]+", "-", name or "").strip("-")[:60] or "battle-map") + suffix


def link_to(address: str, scene: Scene, for_players: bool = False) -> str:
    code = links.pack(with_rough_fog(scene), for_players)
    return f"{_safe_url(address)}{links.FRAGMENT}{code}"


def text_link(syntax: Syntax, link: str, words: str) -> str:
    """Words that link to the scene."""
    # BBCode has no escapes.
    unbracketed = words.replace("[", "(").replace("]", ")")
    return {
        "HTML": tag("a", words, href=link),
        "Markdown": f"[{_entities(words)}]({link})",
        "MediaWiki": f"[{link} {_entities(words)}]",
        "BBCode": f"[url={link}]{unbracketed}[/url]",
    }[syntax]


def picture_link(syntax: Syntax, link: str, picture: str, alt: str, width: int) -> str:
    """A picture that links to the scene. MediaWiki takes its file's name, the rest its address."""
    url, alt, width = _safe_url(picture), shortened(alt, _LONGEST_ALT), min(width, _WIDEST)
    image = tag("img", src=url, alt=alt, width=width, style="max-width:100%;height:auto")
    size = f"{min(width, _IN_MEDIAWIKI)}px"
    return {
        "HTML": tag("a", image, href=link),
        "Markdown": f"[![{_entities(alt)}]({url})]({link})",
        "MediaWiki": f"[[File:{picture}|{size}|link={link}|alt={_entities(alt)}]]",
        "BBCode": f"[url={link}][img]{url}[/img][/url]",
    }[syntax]


def address_of_file(address: str, query: str, file: str) -> str:
    """The address of an embed that loads a file from the page's own site."""
    return f"{_safe_url(address)}{query}&scene={quote(file, safe='/:')}"


def beside(address: str, file: str) -> str:
    return address.strip().rpartition("/")[0] + "/" * ("/" in address) + file


def is_at_home(address: str, url: str) -> bool:
    """Whether it is on the page's own origin, or names none."""
    site = _SITE.match(url)
    return site is None or f"{address.casefold()}/".startswith(f"{site[0].casefold()}/")


def element_script(address: str) -> Markup:
    return tag("script", src=_safe_url(beside(address, "defilade-map.js")), defer=True)


def frame(link: str, alt: str) -> str:
    title = shortened(alt, _LONGEST_ALT)
    return tag("iframe", src=link, title=title, width="100%", height=480, loading="lazy")


def element(address: str, link: str, picture: str, alt: str, carried: bool = False) -> str:
    """A picture that comes alive. If the scene is `carried` in it, `link` is only a query."""
    about = {"picture": _safe_url(picture), "alt": shortened(alt, _LONGEST_ALT)}
    return element_script(address) + tag("defilade-map", src=link, **about, carried=carried)


def _entities(words: str) -> str:
    return re.sub(r"[^\w\s.,:%+()-]|_|:(?! )", lambda sign: f"&#{ord(sign[0])};", words)


def _safe_url(url: str) -> str:
    """Without the brackets, bars, quotes and spaces that would end it early in some syntax."""
    return quote(url.strip(), safe="/:?&=%+,@~")
