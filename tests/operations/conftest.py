import shutil

import pytest

from tests.support.serving import after_first_start


@pytest.fixture(scope="session")
def started_once():
    """A data folder after its first start, which is slow. Copy it; don't change it."""
    return after_first_start()


@pytest.fixture
def data_dir(started_once, tmp_path):
    return shutil.copytree(started_once, tmp_path / "data")
