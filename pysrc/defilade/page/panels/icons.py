"""Line icons on a 24 by 24 grid."""

from defilade.render.markup import Markup, circle, tag

_ICONS = {
    "menu": "M4 7h16M4 12h16M4 17h16",
    "select": "M6 4l13 7.5-6 1.6L10.5 19Z",
    "token": circle((12, 12), 8.5) + circle((12, 10), 2.8) + "M6.5 18.4a6.5 6.5 0 0 1 11 0",
    "wall": "M3.5 5.5h17v13h-17ZM3.5 9.8h17M3.5 14.2h17M9 5.5v4.3M15 9.8v4.4M9 14.2v4.3",
    "door": "M4 20h16M7 20V4h10v16M14 12v1",
    "window": "M5 4.5h14v15H5ZM12 4.5v15M5 12h14",
    "low-wall": "M3 12.5h18v7H3ZM3 16h18M9 12.5V16M15 16v3.5" + circle((12, 7), 2.5),
    "smoke": "M7.5 18a4 4 0 0 1-.6-7.95 5.2 5.2 0 0 1 10-1A4.5 4.5 0 0 1 16.5 18Z",
    "more": "M5 5h5v5H5ZM14 5h5v5h-5ZM5 14h5v5H5ZM16.5 13.5v6M13.5 16.5h6",
    "erase": "M4.5 15l9-9.5 6 5.5-8 8.5H9ZM8.5 11l6 5.5M11.5 19.5H20",
    "ruler": "M3.5 16 16 3.5l4.5 4.5L8 20.5ZM7.5 12l2 2M10.5 9l2 2M13.5 6l2 2",
    "undo": "M9 5 4.5 9.5 9 14M4.5 9.5H14a5 5 0 0 1 0 10h-3",
    "redo": "M15 5l4.5 4.5L15 14M19.5 9.5H10a5 5 0 0 0 0 10h3",
    "marquee": "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2",
    "line": "M5 18 11 7l8 6",
    "rectangle": "M4.5 6.5h15v11h-15Z",
    "circle": circle((12, 12), 7.5),
    "freehand": "M4 16c3-12 6-10 6-5s3 8 5 3 3-6 5-5",
    "snap": "M6 4v8a6 6 0 0 0 12 0V4h-4v8a2 2 0 0 1-4 0V4ZM6 8h4M14 8h4",
    "burst": circle((12, 12), 8) + circle((12, 12), 1.2),
    "cone": "M4 12l14-7.5a16 16 0 0 1 0 15Z",
    "beam": "M3 9.5h18v5H3ZM6 12h.1",
    "cube": "M4.5 8.5h11v11h-11ZM4.5 8.5l4-4h11v11l-4 4M15.5 8.5l4-4",
    "cylinder": "M5 7a7 2.8 0 0 0 14 0A7 2.8 0 0 0 5 7v10a7 2.8 0 0 0 14 0V7",
    "emanation": circle((12, 12), 3.5) + "M12 3v2.5M12 18.5V21M3 12h2.5M18.5 12H21"
    "M5.6 5.6l1.8 1.8M16.6 16.6l1.8 1.8M5.6 18.4l1.8-1.8M16.6 7.4l1.8-1.8",
    "share": "M12 15V4M8 7.5 12 3.5l4 4M7.5 11H5v9h14v-9h-2.5",
    "help": circle((12, 12), 9) + "M9.4 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.4 1-1.4 2M12 17v.1",
    "settings": "M4 7h8M16 7h4M4 17h4M12 17h8" + circle((14, 7), 2) + circle((10, 17), 2),
    "close": "M6 6l12 12M18 6 6 18",
    "yes": "M5 12.5l4.5 4.5L19 7.5",
    "swap": "M7 5 3.5 8.5 7 12M3.5 8.5H18M17 12l3.5 3.5L17 19M20.5 15.5H6",
    "arrow": "M5 12h14M14 7l5 5-5 5",
    "eye": "M2.5 12S6 6 12 6s9.5 6 9.5 6-3.5 6-9.5 6-9.5-6-9.5-6Z" + circle((12, 12), 2.5),
    "dice": "M12 3l8 4.5v9L12 21l-8-4.5v-9ZM12 7.5l4.5 8h-9Z"
    + "M12 3v4.5M4 16.5l3.5-1M20 16.5l-3.5-1",
    "copy": "M9 9h11v11H9ZM5.5 15H4V4h11v1.5",
    "duplicate": "M9 9h11v11H9ZM5.5 15H4V4h11v1.5M14.5 12v5M12 14.5h5",
    "delete": "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13M10.5 11v5.5M13.5 11v5.5",
    "download": "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
    "open": "M3.5 18.5v-13H9l2 2.5h8v3M3.5 18.5 6 11h15.5L19 18.5Z",
    "new": "M12 5v14M5 12h14",
    "library": "M4.5 4.5h4v15h-4ZM8.5 7h4v12.5h-4M14 7.5l3.7-1 3 12-3.7 1Z",
    "picture": "M4 5h16v14H4ZM4 16l5-5 4 4 2.5-2.5L20 17" + circle((15.5, 9), 1.2),
    "grid": "M4 4h16v16H4ZM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
    "compare": "M5 20V11M12 20V4M19 20v-6",
    "stand": "M12 21s6.5-6 6.5-11a6.5 6.5 0 0 0-13 0c0 5 6.5 11 6.5 11Z" + circle((12, 10), 2.2),
    "leak": "M3 12h6M15 12h6M12 5v2.5M12 16.5V19",
    "warning": "M12 4 21 19.5H3ZM12 10v4.5M12 17v.1",
    "next": "M6 5.5 15 12l-9 6.5ZM18.5 5.5v13",
    "aim": circle((12, 12), 6.5) + "M12 2.5V8M12 16v5.5M2.5 12H8M16 12h5.5",
    "down": circle((12, 12), 8.5) + "M8.5 8.5l7 7M15.5 8.5l-7 7",
    "prone": "M3 15h12M3 19.5h18" + circle((18.3, 13.5), 2.3),
    "crouch": "M12 9.5 9 14.5h5.5L11 20h3.5" + circle((13.7, 6), 2.3),
    "hide": "M3 12s3.5-5.5 9-5.5 9 5.5 9 5.5-3.5 5.5-9 5.5S3 12 3 12ZM5 19.5 19 4.5",
    "grip": "M6 9.5h12M6 14.5h12",
    "paste": "M8.5 5.5H5.5v15h13v-15h-3M8.5 3.5h7v4h-7Z",
    "party": circle((9, 8.5), 3)
    + "M3 19a6 6 0 0 1 12 0M15 5.7a3 3 0 0 1 0 5.6M17.5 14a6 6 0 0 1 3.5 5",
    "external": "M10 5H5v14h14v-5M14 4h6v6M20 4l-9 9",
}


def icon(name: str) -> Markup:
    return tag(
        "svg", tag("path", d=_ICONS[name]), cls="icon", viewBox="0 0 24 24", aria_hidden="true"
    )
