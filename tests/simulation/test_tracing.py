import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simulation.common import looking, rigid
from simulation.furniture import box, cylinder, unlit
from simulation.lens import Lens
from simulation.lighting import Light
from simulation.materials import plain
from simulation.scene import Scene
from simulation.solids import Geometry, Rays

PINHOLE = Lens("PINHOLE", 64, 64, (128, 128, 32, 32))
GREY = plain(128, 128, 128)


def distance_to(solid, points):
    """Signed, and exact enough near the surface."""
    local = (points - solid.room_from_solid[:3, 3]) @ solid.room_from_solid[:3, :3]
    if solid.cylinder:
        local[..., 0], local[..., 1] = np.hypot(local[..., 0], local[..., 1]), 0
    return np.max(np.abs(local) - solid.size_m / 2, axis=-1)


@pytest.mark.parametrize("seed", range(3))
def test_rays_stop_at_the_first_surface_when_every_row_has_its_own_pose(seed):
    rng = np.random.default_rng(seed)
    shapes = [box((0, 0, 0), rng.uniform(0.05, 1, 3), GREY) for _ in range(12)]
    shapes += [cylinder((0, 0, 0), *rng.uniform(0.05, 1, 2), GREY) for _ in range(12)]
    solids = [s.moved(rigid(Rotation.random(rng=rng), rng.uniform((-2, -2, 2), (2, 2, 4)))) for s in shapes]
    sweep = np.linspace(0, 1, 70)[:, None]
    poses = rigid(Rotation.from_rotvec(sweep * (0, 0.2, 0)), sweep * (0.5, 0, 0))
    bearings = PINHOLE.bearings(90, 70)

    reach, struck = Geometry(solids).cast(Rays(bearings, poses))

    directions = np.einsum("rij,rcj->rci", poses[:, :3, :3], bearings)
    assert 0.1 < np.mean(struck >= 0) < 0.9
    ends = poses[:, None, :3, 3] + reach[..., None] * directions
    for n, solid in enumerate(solids):
        assert np.all(np.abs(distance_to(solid, ends[struck == n])) < 1e-5)
    for share in np.linspace(0.25, 1, 25):
        on_the_way = poses[:, None, :3, 3] + share * np.minimum(reach, 6)[..., None] * directions
        assert min(distance_to(solid, on_the_way).min() for solid in solids) > -1e-5


def view_of_picture(picture, distance_m):
    panel = unlit(box((0, 0.05, -0.5), (1, 0.1, 1), GREY, front=picture))
    scene = Scene(([panel], []))
    pose = looking((0, -distance_m, 0), np.pi / 2, 0, 0)
    return scene.render(Rays(PINHOLE.bearings(64, 64), pose), PINHOLE.pixel_rad(64))[0]


def test_a_picture_that_fills_the_view_is_seen_texel_for_pixel():
    picture = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    assert np.abs(view_of_picture(picture, 2).astype(int) - picture).max() <= 1


def test_a_pattern_finer_than_the_pixels_turns_grey():
    checks = np.repeat(255 * (np.indices((256, 256)).sum(0) % 2)[..., None], 3, -1).astype(np.uint8)
    assert np.abs(view_of_picture(checks, 1.87).astype(int) - 128).max() <= 1


def test_a_slab_shades_the_floor_below_it():
    solids = [box((0, 0, -0.1), (6, 6, 0.1), GREY), box((-1, 0, 2), (1, 1, 0.1), GREY)]
    scene = Scene((solids, [Light(np.array([0, 0, 4.0]), np.full(3, 20.0))]))

    def brightness_at(x_m):
        return scene.render(Rays(PINHOLE.bearings(8, 8), looking((x_m, 0, 0.3), 0, -np.pi / 2, 0)), 0.1)[0].mean()

    assert brightness_at(-2) < 0.5 * brightness_at(2)
