import pytest

from tests.releases import sample_site
from trivia.models import Ballot, Quiz


@pytest.mark.slow
def test_the_sample_site_has_a_row_of_every_model_and_the_recorder_names_what_is_missing(db):
    sample_site.fill()
    assert sample_site.empty_models() == []

    Ballot.objects.all().delete()
    Quiz.co_owners.through.objects.all().delete()
    assert sample_site.empty_models() == ["Ballot", "Quiz_co_owners"]
