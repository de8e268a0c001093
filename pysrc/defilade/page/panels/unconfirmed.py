"""The GM's question about a move that could not happen. It stays until she answers."""

from defilade.editor.viewer import Viewer
from defilade.page.panels.notices import standing_notice
from defilade.page.panels.widgets import button
from defilade.render.markup import Content, shortened, tag
from defilade.scene.unconfirmed import secret_storeys_reached, unconfirmed


def question(viewer: Viewer) -> Content:
    tokens = unconfirmed(viewer.scene) if viewer.is_gm else []
    if not tokens:
        return None
    who = tag("bdi", shortened(tokens[0].label, 24))
    others = f" and {len(tokens) - 1} more" if len(tokens) > 1 else ""
    is_secret = secret_storeys_reached(viewer.scene)
    what = " came to a secret storey." if is_secret else " found no short way to walk there."
    lines = [who, others, what], "Players see nothing of it until you confirm."
    answers = button("Confirm the move", ["confirm-moves"]), button("Go back", ["put-back"])
    return standing_notice("unconfirmed", lines, answers)
