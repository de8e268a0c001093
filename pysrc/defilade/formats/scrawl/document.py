"""A Dungeon Scrawl file: a tree of nodes, and apart from it their outlines in pixels."""

from typing import Annotated

from pydantic import AliasPath, Field

from defilade.formats.imported import Foreign, Minor, Number

Corner = Annotated[list[Number], Field(min_length=2)]


class Paint(Foreign):
    visible: bool = True
    color: Minor[int] = Field(0, validation_alias=AliasPath("colour", "colour"))
    alpha: Minor[Number] = Field(1, validation_alias=AliasPath("colour", "alpha"))


class Grid(Foreign):
    type: str = "square"
    cell: Annotated[Number, Field(ge=1)] = Field(36, alias="cellDiameter")


class Node(Foreign):
    """`transform` is a canvas's six numbers, and holds for its children too."""

    type: str = ""
    name: str = ""
    visible: bool = True
    alpha: Minor[Number] = 1
    mask: Minor[bool] = False
    children: list[str] = []
    geometry: str | None = Field(None, alias="geometryId")
    asset: str | None = Field(None, alias="assetId")
    transform: Annotated[list[Number], Field(min_length=6, max_length=6)] = [1, 0, 0, 1, 0, 0]
    stroke: Minor[Paint | None] = None
    fill: Minor[Paint | None] = None
    grid: Grid | None = None
    first_page: str | None = Field(None, alias="selectedPage")


class Geometry(Foreign):
    """A polygon is its outer ring, and then its holes."""

    polygons: list[list[list[Corner]]] = []
    polylines: list[list[Corner]] = []


class Asset(Foreign):
    size: Corner = Field(validation_alias=AliasPath("asset", "dimensions"))
    scale: Corner = Field([1, 1], validation_alias=AliasPath("asset", "scale"))


class Document(Foreign):
    nodes: dict[str, Node] = Field(validation_alias=AliasPath("state", "document", "nodes"))
    geometry: dict[str, Geometry] = Field({}, validation_alias=AliasPath("data", "geometry"))
    assets: Minor[dict[str, Asset]] = Field({}, validation_alias=AliasPath("data", "assets"))
