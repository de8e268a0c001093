"""A scene edited as the page does it, so that each team remembers what it saw."""

import defilade
from defilade.editor.document import Document
from defilade.editor.viewer import Viewer
from defilade.scene import edits


def edited(scene, change):
    scene = scene if isinstance(scene, defilade.Scene) else defilade.loads(scene)
    viewer = Viewer(Document(scene, None))
    viewer.commit(change(scene))
    return viewer.scene


def changed(scene, key, **fields):
    return edited(scene, lambda old: edits.put(old, edits.revise(thing_in(old, key), **fields)))


def added(scene, *things):
    return edited(scene, lambda old: edits.add(old, *things))


def deleted(scene, *keys):
    return edited(scene, lambda old: edits.remove(old, *(thing_in(old, key) for key in keys)))


def thing_in(scene, key):
    return next(thing for thing in edits.things(scene) if thing.id == key)
