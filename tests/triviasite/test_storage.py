from triviasite.backends.static_files import HashedStaticStorage


def test_a_file_has_its_plain_name_until_something_is_collected(tmp_path):
    assert HashedStaticStorage(location=tmp_path).url("site.css") == "/static/site.css"
