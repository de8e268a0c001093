"""The choice of a game, which the browser then keeps for new scenes and imports."""


def choose_game(player, rules_id):
    player.press("Game")
    player.enter("Game", rules_id)
    player.press("Close")
