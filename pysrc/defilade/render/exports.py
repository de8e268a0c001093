"""Pictures to hand out. One that is cropped, or is of a step, carries only what it shows."""

from defilade.geometry.clipping import is_in
from defilade.players.art import Cutter
from defilade.render.cropping import cropped
from defilade.render.picture import Cropping, Sheet, sheet_of
from defilade.scene.model import Scene
from defilade.scene.steps import at_step, with_one_step


def export_of(
    whole: Scene, storey: str | None, cropping: Cropping, make: Cutter, paged: bool = False
) -> Sheet:
    """Lay a picture out, and cut its scene down. A `paged` one keeps the steps, for an embed."""
    sheet, (part, _, step) = sheet_of(whole, storey, cropping), cropping
    if step is None or paged:
        return _cut(sheet, cropping, make)
    moment = sheet._replace(carried=sheet.shown.model_copy(update={"steps": ()}))
    sheet = _cut(moment, Cropping(part), make)
    return sheet._replace(carried=with_one_step(sheet.carried, whole, step))


def _cut(sheet: Sheet, cropping: Cropping, make: Cutter) -> Sheet:
    part, _, step = cropping
    if part == "map":
        return sheet
    # A very long or tall crop gets blank margins, and not more of the map than was asked for.
    box = part if isinstance(part, tuple) else sheet.box
    carried = cropped(sheet.carried, box, sheet.storey, make)
    shown = carried if step is None else at_step(carried, step)
    present = {token.id for token in shown.tokens}
    moves = [
        (old, new)
        for old, new in sheet.moves
        if new.id in present and old.storey == new.storey and is_in(box, (old.x, old.y))
    ]
    return sheet._replace(carried=carried, shown=shown, moves=moves)
