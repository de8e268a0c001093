"""How large a scene may be. Each limit is far above real use."""

COORDINATE = 100_000
HEIGHT = 1_000_000
SEGMENTS = 200_000
TOKENS = 2_000
ATTACKS = 50
CONDITIONS = 40
HIT_POINTS = 9_999_999
LOG_ENTRIES = 200
LOG_LINES = 60
STOREYS = 200
# Terraces and floors together, and all their corners.
SURFACES = 2_000
SURFACE_CORNERS = 20_000
STEPS = 200
MARKINGS = 500
# A team's explored ground on one storey: its rows, and the columns where they start and stop.
EXPLORED = 500_000
# How far out a cell of it may be. There are eight to a square.
CELL = 8 * (COORDINATE + 1000)
TOKEN_SIZE = (0.05, 100)
TEXT = 500
NOTES = 20_000
NESTING = 100
FILE_BYTES = 400_000_000
# All that a ZIP holds counts as one file.
ARCHIVE_FILES = 2_000
LINK_BYTES = 20_000_000
GAMES = 20
GAME_BYTES = 50_000
# Of each list in a game: its grades, its modifiers and so on.
GAME_ENTRIES = 60

# These hold for what is drawn, pasted or imported. A scene file that is over them still opens.
NEW_STOREYS = 60
# How often the outline of one terrace or floor may cross itself.
NEW_CROSSINGS = 100
