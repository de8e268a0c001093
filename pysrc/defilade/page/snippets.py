"""Links and ready snippets. A name in one stays text in that snippet's own syntax."""

import re
from urllib.parse import quote

from defilade.formats import links
from defilade.render.markup import shortened, tag
from defilade.scene.model import Scene

_LONGEST_ALT = 300


def file_name(name: str | None, suffix: str) -> str:
    """One that every system, and every wiki's link syntax, takes as it is."""
    return (re.sub(r"[^\w-]+", "-", name or "").strip("-")[:60] or "battle-map") + suffix


def link_to(address: str, scene: Scene) -> str:
    return f"{_safe_url(address)}{links.FRAGMENT}{links.pack(scene)}"


def picture_snippets(link: str, picture: str, file: str, alt: str) -> dict[str, str]:
    """`picture` is where the file will be once it is uploaded."""
    url, alt = _safe_url(picture or file), shortened(alt, _LONGEST_ALT)
    entities = re.sub(r"[^\w\s.,%+()-]|_", lambda sign: f"&#{ord(sign[0])};", alt)
    return {
        "HTML": tag("a", tag("img", src=url, alt=alt), href=link),
        "Markdown": f"[![{entities}]({url})]({link})",
        "MediaWiki": f"[[File:{file}|link={link}|alt={entities}]]",
        "BBCode": f"[url={link}][img]{url}[/img][/url]",
    }


def frame_snippets(address: str, link: str, picture: str, alt: str) -> dict[str, str]:
    """`link` is the embed's own address."""
    alt = shortened(alt, _LONGEST_ALT)
    script = tag(
        "script", src=_safe_url(address.rpartition("/")[0] + "/defilade-map.js"), defer=True
    )
    element = tag("defilade-map", src=link, picture=_safe_url(picture), alt=alt)
    frame = tag("iframe", src=link, title=alt, width="100%", height=480, loading="lazy")
    return {"Frame": frame, "Picture that comes alive": script + element}


def _safe_url(url: str) -> str:
    """Without the brackets, bars, quotes and spaces that would end it early in some syntax."""
    return quote(url.strip(), safe="/:?&=%+,@~")
