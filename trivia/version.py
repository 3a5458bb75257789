import tomllib
from importlib import metadata
from pathlib import Path


def version() -> str:
    """Return the release. A checkout is not installed, so it has only its `pyproject.toml`."""
    checkout = Path(__file__).parents[1] / "pyproject.toml"
    if checkout.exists():
        return str(tomllib.loads(checkout.read_text(encoding="utf-8"))["project"]["version"])
    return metadata.version("triviasite")
