from tests.support.playing import get


def save(staff, **typed):
    return get(staff, "/admin/").follow("Privacy").press("Save", **typed)
