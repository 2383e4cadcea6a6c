"""Draws a position from the board's description."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

# From one cell to the next, in pixels.
STEP = 56
GROUND, INK, CENTRE = "#f3e9d2", "#5c4a32", "#e3b94f"
# A colour is a user's text, and one such as url(…) would fetch something.
PLAIN_COLOUR = re.compile(r"#?\w+|(rgb|hsl|hwb|lab|lch|oklab|oklch)a?\([\w\s.,%/+-]*\)", re.ASCII | re.IGNORECASE)


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = SubElement(parent, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    element.text = text and "".join(filter(str.isprintable, text))
    return element


def draw(board: dict[str, Any], pieces: dict[str, tuple[int, str]], title: str) -> str:
    places = {cell["name"]: (round(cell["x"] * STEP), round(cell["y"] * STEP)) for cell in board["cells"]}
    xs, ys = zip(*places.values(), strict=True)
    margin = STEP * 2 // 3
    left, top = min(xs) - margin, min(ys) - margin
    width, height = max(xs) + margin - left, max(ys) + margin - top
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", width=str(width), height=str(height))
    svg.set("viewBox", f"{left} {top} {width} {height}")
    _add(svg, "title", title)
    _add(svg, "rect", x=left, y=top, width=width, height=height, rx=12, fill=GROUND)
    for cell in board["cells"]:
        for neighbour in cell["neighbours"]:
            if cell["name"] < neighbour:
                (x1, y1), (x2, y2) = places[cell["name"]], places[neighbour]
                _add(svg, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=INK, stroke_opacity=0.4)
    for name, (x, y) in places.items():
        place = _add(svg, "g", transform=f"translate({x} {y})", text_anchor="middle", font_family="sans-serif")
        is_centre = name in board["centre"]
        _add(place, "circle", r=25 if is_centre else 13, fill=CENTRE if is_centre else GROUND)
        if name in pieces:
            team, letter = pieces[name]
            _draw_piece(place, board, board["teams"][team - 1], letter, name)
        else:
            _add(place, "text", name, y=4, font_size=12, fill=INK)
    return tostring(svg, encoding="unicode")


def _draw_piece(place: Element, board: dict[str, Any], team: dict[str, Any], letter: str, cell: str) -> None:
    kind = next(kind for kind in board["pieces"] if kind["letter"] == letter)
    _add(place, "title", f"{cell}: {team['name']} {kind['name']}, player {team['player']}")
    colour = team["colour"] if PLAIN_COLOUR.fullmatch(team["colour"]) else "grey"
    dashes = "5 3" if team["shade"] == "shadow" else "none"
    _add(place, "circle", r=20, fill=colour, stroke=INK, stroke_width=3, stroke_dasharray=dashes)
    # The letter has a ground of its own, so that it can be read on any colour.
    _add(place, "circle", r=11, fill="white")
    _add(place, "text", f"{letter}{kind['pips'] or ''}", y=4, font_size=12, font_weight="bold", fill="black")
