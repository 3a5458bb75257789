"""Running `import_questions`, and what it leaves."""

import io

from django.core.management import call_command

from trivia.models import Category


def run(*args):
    out = io.StringIO()
    call_command("import_questions", *map(str, args), stdout=out)
    return out.getvalue()


def names():
    return set(Category.objects.values_list("name", flat=True))
