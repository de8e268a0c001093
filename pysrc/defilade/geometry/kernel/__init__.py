"""The geometry that every answer spends its time in. The site builder compiles it to WebAssembly.

It is plain Python, and runs as it is anywhere else. To compile well it keeps to a narrow style:

- Every field, argument and result is annotated. A `float`, an `int`, a `bool` or a tuple of floats
  becomes flat C data, and a class becomes a record of them that Python can read but not change.
- It has no generators, lambdas or nested functions, and imports nothing of ours from outside.
- Its files become one module, so no two of them define the same name, and other code imports only
  from here.
"""

from defilade.geometry.kernel.batches import subtract
from defilade.geometry.kernel.beams import STANDING, Footing, is_in_front
from defilade.geometry.kernel.bodies import (
    EARTH,
    FENCING,
    GLASSY,
    GRADED,
    LIMITED,
    ONE_WAY,
    OPAQUE,
    PIERCED,
    ROOTED,
    SHADING,
    SOLID,
    TOPPED,
    UNUSUAL,
    Body,
    Hole,
)
from defilade.geometry.kernel.boxtree import Corridor, Node, tree_with
from defilade.geometry.kernel.corners import Corners
from defilade.geometry.kernel.digits import coordinates
from defilade.geometry.kernel.exposure import Exposure, may_have_opening_near
from defilade.geometry.kernel.index import Index
from defilade.geometry.kernel.lines import LinePattern
from defilade.geometry.kernel.obstructions import Groups, Obstruction
from defilade.geometry.kernel.occluders import Occluders
from defilade.geometry.kernel.paths import ShortestPaths
from defilade.geometry.kernel.polygon_sets import PolygonSet
from defilade.geometry.kernel.rays import (
    PULL_BACK,
    crossings,
    faces_met,
    hits,
    is_clear,
    is_passable,
    pulled_back,
    short_of,
)
from defilade.geometry.kernel.rows import (
    BOTH,
    EITHER,
    ONLY_FIRST,
    ONLY_ONE,
    combined,
    has_any_in,
    merged,
    spans_on,
    without_hairs,
)
from defilade.geometry.kernel.scanlines import scanned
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
    boxes_meet,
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
from defilade.geometry.kernel.shapes import (
    GAP,
    HEIGHT_GAP,
    Cliff,
    Face,
    Prism,
    Shapes,
    sides,
    spanning,
)
from defilade.geometry.kernel.slabs import Trapezoid, area_of, trapezoid
from defilade.geometry.kernel.spaces import (
    ON_WALL,
    Footprint,
    Space,
    boxes_of,
    gap_to,
    has_corner_cut_off,
    leaning_points,
    near_the_line,
    nearest_of,
    viewpoints,
    views_between,
)
from defilade.geometry.kernel.tracing import simplified, smoothly_traced, traced
from defilade.geometry.kernel.viewsheds import ASIDE, Viewshed

__all__ = [
    "ASIDE",
    "BOTH",
    "EARTH",
    "EITHER",
    "EPSILON",
    "FENCING",
    "GAP",
    "GLASSY",
    "GRADED",
    "HEIGHT_GAP",
    "LIMITED",
    "NOTHING",
    "ONE_WAY",
    "ONLY_FIRST",
    "ONLY_ONE",
    "ON_WALL",
    "OPAQUE",
    "PIERCED",
    "PULL_BACK",
    "ROOTED",
    "SHADING",
    "SOLID",
    "STANDING",
    "TOPPED",
    "UNUSUAL",
    "WHOLE",
    "Body",
    "Box",
    "Cliff",
    "Corners",
    "Corridor",
    "Exposure",
    "Face",
    "Footing",
    "Footprint",
    "Groups",
    "Hole",
    "Index",
    "Line",
    "LinePattern",
    "Node",
    "Obstruction",
    "Occluders",
    "Point",
    "Point3",
    "PolygonSet",
    "Prism",
    "Shadow",
    "Shapes",
    "ShortestPaths",
    "Space",
    "Span",
    "Trapezoid",
    "View",
    "Viewshed",
    "area_of",
    "between",
    "bounds",
    "boxes_meet",
    "boxes_of",
    "clip_polygon",
    "combined",
    "contains",
    "coordinates",
    "crossings",
    "distance_to_segment",
    "faces_met",
    "gap_to",
    "has_any_in",
    "has_corner_cut_off",
    "hits",
    "in_half_plane",
    "is_clear",
    "is_in_front",
    "is_passable",
    "leaning_points",
    "may_have_opening_near",
    "meeting",
    "meets_any",
    "merged",
    "near_the_line",
    "nearest_of",
    "nearest_on_segment",
    "overlap",
    "pulled_back",
    "ring",
    "scanned",
    "short_of",
    "sides",
    "simplified",
    "smoothly_traced",
    "spanning",
    "spans_on",
    "subtract",
    "traced",
    "trapezoid",
    "tree_with",
    "view_of",
    "viewpoints",
    "views_between",
    "without_hairs",
]
