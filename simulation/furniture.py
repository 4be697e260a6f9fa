"""Pieces of furniture. Each stands on z = 0, is centred on x = 0, has its back at y = 0 and faces -y."""

from dataclasses import replace

import numpy as np

from simulation import materials, prints
from simulation.common import Array, Rng, upright
from simulation.materials import Colour, Size, plain
from simulation.solids import FRONT, MIRROR, TOP, Solid

Triple = tuple[float, float, float]
Piece = list[Solid]
Opening = tuple[float, float, float, float]  # left, right, bottom and top, in metres

PERSON_SOLIDS = 4  # two legs, a coat and a head
WHITE, STEEL, BLACK, PAGES = plain(232, 230, 224), plain(140, 142, 146), plain(26, 26, 28), plain(214, 204, 180)


def box(
    base_m: Triple, size_m: Triple, paint: Array, front: Array | None = None, top: Array | None = None, yaw: float = 0
) -> Solid:
    """`base_m` is the middle of its underside."""
    paints = [paint] * 6
    paints[FRONT], paints[TOP] = paint if front is None else front, paint if top is None else top
    return Solid(upright(yaw, np.add(base_m, (0, 0, size_m[2] / 2))), np.array(size_m), tuple(paints))


def cylinder(base_m: Triple, diameter_m: float, height_m: float, paint: Array, top: Array | None = None) -> Solid:
    return replace(box(base_m, (diameter_m, diameter_m, height_m), paint, top=top), cylinder=True)


def unlit(solid: Solid) -> Solid:
    return replace(solid, lit=False)


def glossy(solid: Solid) -> Solid:
    return replace(solid, glossy=True)


def placed(piece: Piece, x_m: float, y_m: float = 0, z_m: float = 0, yaw: float = 0) -> Piece:
    return [solid.moved(upright(yaw, (x_m, y_m, z_m))) for solid in piece]


def named(part: str, piece: Piece) -> Piece:
    return [replace(solid, part=part) for solid in piece]


def pierced(slab: Solid, openings: list[Opening]) -> Piece:
    """What is left of an unturned box around openings through its front, which are listed from left to right."""
    centre_m = slab.room_from_solid[:3, 3]
    (left, _, bottom), (right, _, top) = centre_m - slab.size_m / 2, centre_m + slab.size_m / 2
    parts = []
    for x0, x1, z0, z1 in openings:
        parts += [(left, x0, bottom, top), (x0, x1, bottom, min(z0, top)), (x0, x1, z1, top)]
        left = x1
    return (
        [
            box(((x0 + x1) / 2, centre_m[1], z0), (x1 - x0, slab.size_m[1], z1 - z0), WHITE, slab.paints[FRONT])
            for x0, x1, z0, z1 in [*parts, (left, right, bottom, top)]
            if z1 > z0
        ]
        if openings
        else [slab]
    )


def table(rng: Rng, size_m: Triple, timber: Colour) -> Piece:
    width, depth, height = size_m
    wood = materials.wood(rng, (width, depth), timber)
    corners = [(x, y) for x in (0.05 - width / 2, width / 2 - 0.05) for y in (-0.05, 0.05 - depth)]
    legs = [box((x, y, 0), (0.045, 0.045, height - 0.035), wood) for x, y in corners]
    return [glossy(box((0, -depth / 2, height - 0.035), (width, depth, 0.035), wood)), *legs]


def chair(rng: Rng, timber: Colour) -> Piece:
    cloth = materials.fabric(rng, (0.45, 0.45), materials.palette(rng)[2])
    posts = [box((x, -0.03, 0.43), (0.035, 0.035, 0.45), plain(*timber)) for x in (-0.18, 0.18)]
    cushions = [box((0, -0.25, 0.43), (0.42, 0.38, 0.05), cloth), box((0, -0.06, 0.6), (0.44, 0.04, 0.32), cloth)]
    return table(rng, (0.46, 0.46, 0.43), timber) + posts + cushions


def sofa(rng: Rng) -> Piece:
    colour = materials.hue(rng.choice(materials.DYES), 0.3, 0.55)
    wide, square = materials.fabric(rng, (1.6, 0.6), colour), materials.fabric(rng, (0.8, 0.6), colour)
    piece = [box((0, -0.44, 0.04), (1.6, 0.8, 0.24), wide), box((0, -0.12, 0.28), (1.6, 0.16, 0.55), wide)]
    for side in (-1, 1):
        pillow = prints.painting(rng, (0.38, 0.34))
        piece += [
            box((side * 0.89, -0.45, 0), (0.18, 0.84, 0.6), square),
            box((side * 0.4, -0.54, 0.28), (0.78, 0.66, 0.15), square),
            box((side * 0.4, -0.26, 0.43), (0.76, 0.14, 0.46), square),
            box((side * 0.54, -0.45, 0.43), (0.38, 0.11, 0.34), square, pillow, yaw=-side * rng.uniform(0.1, 0.5)),
        ]
    return piece


def bookcase(rng: Rng, width_m: float, timber: Colour) -> Piece:
    wood, shelves_m = materials.wood(rng, (width_m, 0.3), timber), np.linspace(0.06, 1.9, 6)
    side = np.ascontiguousarray(np.rot90(materials.wood(rng, (1.95, 0.32), timber)))
    piece = [box((x * width_m / 2, -0.18, 0), (0.03, 0.32, 1.95), side) for x in (-1, 1)]
    piece += [box((0, -0.03, 0), (width_m, 0.015, 1.92), side)]
    piece += [box((0, -0.18, z), (width_m, 0.3, 0.025), wood) for z in shelves_m]
    for z in shelves_m[:-1]:
        left = 0.02 - width_m / 2
        while left + (run := rng.uniform(0.16, 0.34)) < width_m / 2 - 0.02:
            high, deep = rng.uniform(0.19, 0.31), rng.uniform(0.17, 0.25)
            spines = prints.book_spines(rng, (run, high))
            piece.append(box((left + run / 2, -0.06 - deep / 2, z + 0.025), (run, deep, high), PAGES, spines))
            left += run + rng.choice([0.003, 0.003, 0.12])
    return piece


def sideboard(rng: Rng, timber: Colour) -> Piece:
    wood = materials.wood(rng, (1.2, 0.4), timber)
    doors = materials.panelled(materials.wood(rng, (1.2, 0.7), timber), 3, 1)
    return [glossy(box((0, -0.22, 0.1), (1.2, 0.4, 0.7), wood, doors)), box((0, -0.2, 0), (1.1, 0.32, 0.1), BLACK)]


def framed(rng: Rng, size_m: Size) -> Piece:
    """A painting, centred on z = 0."""
    width, height = size_m
    frame = box(
        (0, -0.012, -height / 2 - 0.03), (width + 0.06, 0.024, height + 0.06), plain(*materials.palette(rng)[0])
    )
    canvas = box((0, -0.014, -height / 2), (width, 0.028, height), WHITE, prints.painting(rng, size_m))
    return named("art", [frame, glossy(canvas)])


def poster(rng: Rng, size_m: Size) -> Piece:
    """Centred on z = 0."""
    sheet = box((0, -0.002, -size_m[1] / 2), (size_m[0], 0.004, size_m[1]), WHITE, prints.poster(rng, size_m))
    return named("art", [glossy(sheet)])


def mirror() -> Piece:
    glass = box((0, -0.03, 0.98), (1.7, 0.01, 1.1), STEEL)
    return [box((0, -0.012, 0.94), (1.78, 0.024, 1.18), BLACK), *named(MIRROR, [glass])]


def door(rng: Rng, timber: Colour) -> Piece:
    leaf = materials.panelled(np.ascontiguousarray(np.rot90(materials.wood(rng, (2.02, 0.86), timber))), 2, 3)
    return [
        *named("leaf", [glossy(box((0, -0.008, 0), (0.86, 0.016, 2.02), WHITE, leaf))]),
        *(box((x, -0.018, 0), (0.08, 0.036, 2.02), WHITE) for x in (-0.47, 0.47)),
        box((0, -0.018, 2.02), (1.02, 0.036, 0.08), WHITE),
        *named("leaf", [box((0.33, -0.045, 1.02), (0.13, 0.05, 0.022), STEEL)]),
        box((0.64, -0.006, 1.1), (0.08, 0.012, 0.08), WHITE, materials.panelled(np.tile(WHITE, (40, 40, 1)), 1, 1)),
    ]


def window(rng: Rng) -> Piece:
    curtain = materials.palette(rng)[3]
    folds = [materials.tinted(curtain, 0.85 + 0.12 * materials.clouds(rng, (200, 60), 5, 120)) for _ in range(2)]
    blind = unlit(box((0, -0.02, 1.01), (1.38, 0.04, 1.18), WHITE, materials.blind(rng, (1.38, 1.18))))
    return [
        *named("blind", [box((0, -0.015, 0.95), (1.5, 0.03, 1.3), WHITE), blind]),
        *named("sill", [box((0, -0.06, 0.92), (1.56, 0.12, 0.03), WHITE)]),
        box((0, -0.08, 2.33), (2.2, 0.025, 0.025), BLACK),
        *(box((x, -0.07, 0.85), (0.28, 0.07, 1.48), cloth) for x, cloth in zip((-0.93, 0.93), folds, strict=True)),
    ]


def outlook() -> Piece:
    """A window's bars, and two houses across the street that are all but burnt out."""
    facade = materials.panelled(np.full((400, 200, 3), 255, np.uint8), 3, 6) // 4 + 192
    houses = [unlit(box((x, y, -6), (4.5, 3, high), facade)) for x, y, high in ((-3.5, 12, 9), (3, 24, 13))]
    return [box((0, 0.05, 1.01), (0.05, 0.04, 1.18), WHITE), box((0, 0.05, 1.75), (1.38, 0.03, 0.05), WHITE), *houses]


def monitor(rng: Rng) -> Piece:
    return [
        cylinder((0, -0.1, 0), 0.18, 0.012, STEEL),
        box((0, -0.08, 0), (0.04, 0.02, 0.2), STEEL),
        box((0, -0.1, 0.1), (0.56, 0.025, 0.35), BLACK),
        unlit(box((0, -0.11, 0.115), (0.53, 0.01, 0.32), BLACK, prints.poster(rng, (0.53, 0.32)))),
    ]


def floor_lamp() -> Piece:
    shade = unlit(cylinder((0, -0.22, 1.4), 0.32, 0.28, plain(250, 228, 180)))
    return [cylinder((0, -0.22, 0), 0.28, 0.025, BLACK), cylinder((0, -0.22, 0), 0.025, 1.4, STEEL), shade]


def vase(rng: Rng, diameter_m: float, height_m: float) -> Piece:
    return [cylinder((0, 0, 0), diameter_m, height_m, prints.painting(rng, (np.pi * diameter_m, height_m)), BLACK)]


def magazine(rng: Rng) -> Piece:
    return [box((0, 0, 0), (0.22, 0.3, rng.uniform(0.008, 0.04)), PAGES, top=prints.poster(rng, (0.22, 0.3)))]


def person(rng: Rng) -> Piece:
    """Centred on the origin."""
    coat, trousers = (materials.fabric(rng, (1.4, 0.8), materials.palette(rng)[k]) for k in (1, 0))
    legs = [cylinder((x, 0, 0), 0.2, 0.8, trousers) for x in (-0.11, 0.11)]
    body = [cylinder((0, 0, 0.75), 0.48, 0.85, coat), cylinder((0, 0, 1.6), 0.19, 0.25, plain(190, 150, 125))]
    return [unlit(solid) for solid in legs + body]
