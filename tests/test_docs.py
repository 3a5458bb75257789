import re
from pathlib import Path

import pytest
from django.apps import apps

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def diagram_lines():
    page = (ROOT / "docs" / "developers" / "architecture.md").read_text(encoding="utf-8")
    diagram = re.search(r"erDiagram\n(.*?)```", page, re.DOTALL)[1]
    return {line.strip() for line in diagram.splitlines()}


def test_the_er_diagram_shows_the_models_as_they_are():
    models = set(apps.get_app_config("trivia").get_models())
    expected, related = set(), set()
    for model in models:
        for field in model._meta.local_fields:
            if field.related_model in models:
                ends = ("|o" if field.null else "||") + "--" + ("o|" if field.unique else "o{")
                expected.add(
                    f"{field.related_model.__name__} {ends} {model.__name__} : {field.name}"
                )
                related |= {model, field.related_model}
    expected |= {model.__name__ for model in models - related}
    assert diagram_lines() == expected


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links_of(page):
    """The file and the anchor of each link within the project."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def anchors_of(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading_that_exist(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme, *manual = PAGES
    linked = {target for target, _ in links_of(readme) if target.is_relative_to(ROOT / "docs")}
    assert {target for target in linked if target.suffix == ".md"} == set(manual)
