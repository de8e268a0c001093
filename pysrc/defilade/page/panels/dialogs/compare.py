"""One shot under every rule set."""

from defilade.page.app import App
from defilade.page.panels.header import rule_choices
from defilade.page.panels.widgets import aside, button
from defilade.render.chips import grade_icon
from defilade.render.markup import Content, tag
from defilade.render.remembered import Same
from defilade.render.ruling import facts
from defilade.rules.judge import compare
from defilade.rules.table import Table, under_rules
from defilade.rules.verdict import Query


def body(app: App) -> Content:
    return app.kept("compare", Same(app.attempt), _verdicts, app)


def _verdicts(app: App) -> Content:
    editor, scene = app.editor, app.editor.shown
    if not (editor.source and editor.target):
        return aside("Pick an attacker and a target first.")
    verdicts, tiles = compare(scene, Query(editor.source, editor.target, attack=editor.attack)), []
    for rules_id, label in rule_choices(app):
        verdict, table = verdicts[rules_id], Table(under_rules(scene, rules_id).rules)
        words = [
            tag("small", label),
            tag("b", grade_icon(table.rank(verdict.cover), table), verdict.cover_label),
            tag("span", verdict.cover_effect),
            tag("small", f"{facts(verdict)}. ", verdict.reasons[0].text),
        ]
        tiles.append(button(words, ["rules", rules_id], pressed=rules_id == scene.rules.id))
    return [tag("div", tiles, cls="compare"), aside("Tap one to play by it.")]
