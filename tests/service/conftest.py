import pytest

from tests.service.harness import Deployment
from tests.service.sending import noise


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    """A web server with no worker, so that nothing is checked or processed."""
    with Deployment(tmp_path_factory.mktemp("web") / "service", stall_timeout_s=3) as deployment:
        deployment.start("web")
        yield deployment


@pytest.fixture
def card(tmp_path, request):
    """Files of every size that the client treats differently. No two tests share any bytes."""
    sizes = {"scans/room.e57": 2_500_000, "DCIM/DSC00001.JPG": 400_000, "DCIM/DSC00001.ARW": 300_000, "empty.txt": 0}
    sizes |= {f"phone/depth/{number:06}.png": 3000 for number in range(60)} | {'b\u00fcro 100% "a"+b.txt': 9}
    for path, size in sizes.items():
        (tmp_path / "card" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "card" / path).write_bytes(noise(size, request.node.name + path))
    return tmp_path / "card"
