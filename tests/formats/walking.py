"""Walking the stairs of an imported scene, as the route finder does."""

from itertools import groupby
from math import dist

from defilade.analysis.routes import RouteFinder
from defilade.analysis.spaces import lattice_for
from defilade.geometry.plane import between
from defilade.rules.context import Context
from defilade.scene.model import Token
from defilade.scene.storeys import elevation_of, from_the_bottom


def can_walk(scene, start, end):
    """Each is a point, and its storey."""
    (x, y), storey = start
    walker = Token(id="walker", x=x, y=y, storey=storey, speed=100)
    context = Context.of(scene.model_copy(update={"tokens": (walker,)}))
    return RouteFinder(context, context.world.figures["walker"]).to(end) is not None


def flights(scene):
    return [list(steps) for _, steps in groupby(scene.ground, lambda step: step.run)]


def foot_and_head(scene, steps):
    """The centers of the cells at the two ends of a flight, each with its storey."""
    lattice = lattice_for(scene.grid, 1)
    first, last = (between(step.points[0], step.points[2], 0.5) for step in (steps[0], steps[-1]))
    foot = lattice.center(lattice.cell_at(first))
    head = between(foot, last, 1 / dist(foot, last))
    top = elevation_of(scene, steps[0].storey) + steps[-1].height
    (upper,) = (key for key in from_the_bottom(scene) if abs(elevation_of(scene, key) - top) < 1e-4)
    return (foot, steps[0].storey), (
        lattice.center(lattice.cell_at(head)),
        upper,
    )


def flights_walked(scene):
    """For each flight, whether it can be walked both up and down."""
    ends = [foot_and_head(scene, steps) for steps in flights(scene)]
    return [can_walk(scene, foot, head) and can_walk(scene, head, foot) for foot, head in ends]
