"""The geometry that every answer spends its time in. The site builder compiles it to WebAssembly.

It is plain Python, and runs as it is anywhere else. To compile well it keeps to a narrow style:

- Every field, argument and result is annotated. A `float`, an `int`, a `bool` or a tuple of floats
  becomes flat C data, and a class becomes a record of them that Python can read but not change.
- It has no generators, lambdas or nested functions, and imports nothing of ours from outside.
- Its files become one module, so no two of them define the same name, and other code imports only
  from here.
"""

from defilade.geometry.kernel.bodies import (
    FENCING,
    GRADED,
    LIMITED,
    NAMED,
    OPAQUE,
    PIERCED,
    SHADING,
    SOLID,
    UNUSUAL,
    Body,
    Hole,
)
from defilade.geometry.kernel.boxtree import Corridor, Node, tree_with
from defilade.geometry.kernel.corners import Corners
from defilade.geometry.kernel.digits import coordinates
from defilade.geometry.kernel.glances import (
    ANSWERING,
    CENTER_LINE,
    CORNER_LINES,
    DEPTH,
    MEASURED,
    NO_LINES,
    ON_WALL,
    WALLED,
    Glance,
    Lookout,
    Terms,
)
from defilade.geometry.kernel.index import Index
from defilade.geometry.kernel.lines import GRAZING
from defilade.geometry.kernel.paths import Ways
from defilade.geometry.kernel.rays import (
    PULL_BACK,
    crossings,
    faces_met,
    has_end_near,
    hits,
    is_clear,
    is_passable,
    pulled_back,
    short_of,
)
from defilade.geometry.kernel.screens import LOW
from defilade.geometry.kernel.segments import (
    EPSILON,
    NOTHING,
    WHOLE,
    Box,
    Line,
    Point,
    Point3,
    Span,
    between,
    bounds,
    clip_polygon,
    contains,
    distance_to_segment,
    in_half_plane,
    meeting,
    meets_any,
    nearest_on_segment,
    overlap,
    ring,
)
from defilade.geometry.kernel.shadows import Shadow, View, view_of
from defilade.geometry.kernel.shapes import GAP, HEIGHT_GAP, Face, Prism, Shapes, sides, spanning
from defilade.geometry.kernel.sight import sight_from
from defilade.geometry.kernel.slabs import Trapezoid, area_of, subtract, trapezoid
from defilade.geometry.kernel.spaces import (
    Build,
    Space,
    boxes_of,
    gap_to,
    leaning_points,
    near_the_line,
    nearest_of,
    untrimmed,
    viewpoints,
    views_between,
)

__all__ = [
    "ANSWERING",
    "CENTER_LINE",
    "CORNER_LINES",
    "DEPTH",
    "EPSILON",
    "FENCING",
    "GAP",
    "GRADED",
    "GRAZING",
    "HEIGHT_GAP",
    "LIMITED",
    "LOW",
    "MEASURED",
    "NAMED",
    "NOTHING",
    "NO_LINES",
    "ON_WALL",
    "OPAQUE",
    "PIERCED",
    "PULL_BACK",
    "SHADING",
    "SOLID",
    "UNUSUAL",
    "WALLED",
    "WHOLE",
    "Body",
    "Box",
    "Build",
    "Corners",
    "Corridor",
    "Face",
    "Glance",
    "Hole",
    "Index",
    "Line",
    "Lookout",
    "Node",
    "Point",
    "Point3",
    "Prism",
    "Shadow",
    "Shapes",
    "Space",
    "Span",
    "Terms",
    "Trapezoid",
    "View",
    "Ways",
    "area_of",
    "between",
    "bounds",
    "boxes_of",
    "clip_polygon",
    "contains",
    "coordinates",
    "crossings",
    "distance_to_segment",
    "faces_met",
    "gap_to",
    "has_end_near",
    "hits",
    "in_half_plane",
    "is_clear",
    "is_passable",
    "leaning_points",
    "meeting",
    "meets_any",
    "near_the_line",
    "nearest_of",
    "nearest_on_segment",
    "overlap",
    "pulled_back",
    "ring",
    "short_of",
    "sides",
    "sight_from",
    "spanning",
    "subtract",
    "trapezoid",
    "tree_with",
    "untrimmed",
    "view_of",
    "viewpoints",
    "views_between",
]
