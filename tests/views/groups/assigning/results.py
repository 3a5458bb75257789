"""Reading an assignment's link, grades and report."""

from trivia.models import Grade


def grades():
    rows = Grade.objects.values_list("member__name", "points", "percent", "is_unfinished")
    return {
        name: (points, round(percent), is_unfinished)
        for name, points, percent, is_unfinished in rows
    }


def points_in_report(manage):
    rows = manage.reload().follow("Report").rows
    return {row[1]: int(row[2]) for row in rows if row[0].isdigit()}
