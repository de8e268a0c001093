"""Tracing generated art, and judging a draft by a slow check of its own."""

from math import dist

from defilade.formats.pixels import reduced
from defilade.geometry.plane import between, distance_to_segment
from defilade.tracer.drafts import Tracer
from defilade.tracer.jobs import finished
from defilade.tracer.sheet import Frame


def drafts_of(image, walls=(), floors=(), standing=(), region=None, square=40):
    size = image.width / square, image.height / square
    frame = Frame.within((0, 0, *size), (0, 0))
    part = [at / size[i % 2] for i, at in enumerate(frame.box)]
    rgb = reduced(image, part, (frame.width, frame.height))
    return finished(Tracer(frame, rgb, region).drafts(walls, floors, standing))


def length(segments):
    return sum(dist(*segment) for segment in segments)


def share_near(segments, others, reach=0.3):
    """Of their length."""
    near = sum(
        dist(a, b) / count
        for a, b in segments
        for count in [int(5 * dist(a, b)) + 1]
        for i in range(count)
        if any(distance_to_segment(between(a, b, (i + 0.5) / count), *o) <= reach for o in others)
    )
    return near / length(segments)


def agreement(draft, truth):
    return min(share_near(draft.segments, truth), share_near(truth, draft.segments))
