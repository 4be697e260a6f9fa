"""The floor plan of `capture check` as a PNG. A result's page draws its own, over the scan's colours."""

import cv2
import numpy as np

from capture_server.result.coverage import Cell, FloorPlan

WIDTH_PX, MARGIN_PX, LEGEND_PX = 800, 30, 70
INK, STATION, NEXT = (40, 40, 40), (180, 100, 0), (60, 140, 0)
SHADES = {
    Cell.SEEN: ("seen", (235, 230, 225)),
    Cell.SHADOW: ("scan shadow", (40, 150, 245)),
    Cell.FURNITURE: ("furniture", (175, 170, 165)),
    Cell.WALL: ("wall", (80, 75, 70)),
}
"""Blue, green, red."""


def plan_png(plan: FloorPlan) -> bytes:
    cells = plan.cells()[::-1]
    zoom = max(2, WIDTH_PX // max(cells.shape))
    colours = np.full((*cells.shape, 3), 255, np.uint8)
    for cell, (_, colour) in SHADES.items():
        colours[cells == cell] = colour
    height, width = np.multiply(cells.shape, zoom).tolist()
    margins = (MARGIN_PX, LEGEND_PX), (MARGIN_PX, MARGIN_PX + max(0, WIDTH_PX - width)), (0, 0)
    picture = np.pad(colours.repeat(zoom, 0).repeat(zoom, 1), margins, constant_values=255)

    def write(text: str, x: int, y: int, colour: tuple[int, int, int] = INK) -> None:
        cv2.putText(picture, text, (x, y + 5), cv2.FONT_HERSHEY_SIMPLEX, 0.55, colour, 1, cv2.LINE_AA)

    spots = [(spot, spot.name, STATION) for spot in plan.stations]
    for spot, label, colour in spots + ([(plan.next_station, "scan here next", NEXT)] if plan.next_station else []):
        x, y = (
            (plan.on_plan(np.array(spot.xyz_m))[:2] * (1, -1) * zoom / plan.cell_m + (0, height)).astype(int).tolist()
        )
        cv2.circle(picture, (MARGIN_PX + x, MARGIN_PX + y), 8, colour, -1, cv2.LINE_AA)
        write(label, MARGIN_PX + x + 12, MARGIN_PX + y, colour)
    y = MARGIN_PX + height + LEGEND_PX // 2
    for x, (label, colour) in zip(range(MARGIN_PX, WIDTH_PX, 150), SHADES.values(), strict=False):
        cv2.rectangle(picture, (x, y - 8), (x + 16, y + 8), colour, -1)
        write(label, x + 22, y)
    x, metre_px = MARGIN_PX + 150 * len(SHADES), round(zoom / plan.cell_m)
    cv2.line(picture, (x + 40, y), (x + 40 + metre_px, y), INK, 2)
    write("1 m", x, y)
    return cv2.imencode(".png", picture)[1].tobytes()
