import pytest

from support.episodes import generate


@pytest.fixture(scope="session")
def short(tmp_path_factory):
    """Eight seconds of one picture, with a tone."""
    file = tmp_path_factory.mktemp("videos") / "short.mp4"
    return generate(file, "testsrc2=s=64x36:r=4:d=8", "sine=r=8000:d=8,volume=2.3", options=("-movflags", "+faststart"))


@pytest.fixture(scope="session")
def dull(tmp_path_factory):
    """A hundred seconds of one picture, and a card from the second to the fifth."""
    card = "color=navy:s=64x36:r=2:d=100,drawbox=c=orange:t=fill:enable='gte(t,2)*lt(t,5)'"
    return generate(tmp_path_factory.mktemp("videos") / "dull.mp4", card)
