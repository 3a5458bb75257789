"""A copy of the project, in which a test follows a page of the manual."""

import re
import shutil

from tests.support.serving import MANAGE, ROOT

PARTS = ("trivia", "triviasite", "templates", "static", "fixtures")


def copy_project(project):
    """Return the command that runs the copy's `manage.py`."""
    for part in PARTS:
        shutil.copytree(ROOT / part, project / part)
    return MANAGE[0], shutil.copy(ROOT / "manage.py", project)


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


def write_files_of(page, project):
    """Write each block of code that stands under a file's name."""
    blocks = r"^`([\w/.]+)`\n\n```\w+\n(.*?)```"
    for name, code in re.findall(blocks, page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(code, encoding="utf-8")
