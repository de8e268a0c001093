"""The two sides' types of their messages are the same, and each effect has someone to do it."""

import re
from pathlib import Path
from typing import NotRequired, get_origin, get_type_hints, is_typeddict

import defilade
from defilade import bundled
from defilade.page import messages
from defilade.page.commands.dispatch import tables

SCRIPTS = {path.name: path.read_text("utf-8") for path in bundled.folder("web").rglob("*.js")}
TYPEDEF = re.compile(r"@typedef \{object\} (\w+)\n((?: \* @property .*\n)+)")


def test_each_message_has_the_same_fields_on_both_sides():
    twins = {
        name: re.findall(r"\} (\[?\w+\]?)$", fields, re.MULTILINE)
        for name, fields in TYPEDEF.findall(SCRIPTS["messages.js"])
    }
    ours = {
        name: [
            f"[{field}]" if get_origin(hint) is NotRequired else field
            for field, hint in get_type_hints(kind, include_extras=True).items()
        ]
        for name, kind in vars(messages).items()
        if is_typeddict(kind)
    }
    assert len(ours) == 10
    assert ours == {name: twins.get(name) for name in ours}


def test_every_effect_that_python_asks_for_is_one_that_the_page_has():
    sources = "".join(p.read_text("utf-8") for p in Path(defilade.__file__).parent.rglob("*.py"))
    asked = set(re.findall(r'host\.ask\(\s*"([\w-]+)"', sources))
    names = "effects taps feed main live-table gm devices device"
    scripts = "".join(SCRIPTS[f"{name}.js"] for name in names.split())
    offered = re.findall(r'^ +(?:async |effects\.)?"?([\w-]+)"?(?:[:(]| =)', scripts, re.M)
    assert len(asked) > 20
    assert asked - set(offered) == set()


def test_every_command_that_the_page_names_is_one_that_python_has():
    sent = r'(?:\.send(?:Bytes|Latest)?|\btell(?:Fact)?|\bend)\(\[?"([\w-]+)"'
    named = set(re.findall(sent, "".join(SCRIPTS.values())))
    named |= set(re.findall(r'"(copy-\w+|start-game|add-grade)"', SCRIPTS["taps.js"]))
    assert len(named) > 25
    assert named - {name for table in tables() for name in table} == set()


def test_an_old_notes_timer_does_not_take_away_a_new_note(ui):
    ui.send("notify", "First")
    _, expiry = ui.asked("later")
    ui.send("notify", "Second")
    ui.send(*expiry)
    assert ui.text("notices") == "Second"
    ui.send(*ui.asked("later")[1])
    assert ui.text("notices") == ""
