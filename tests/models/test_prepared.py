"""Prepared statements use Django's private attributes, so the ORM is the judge of each."""

from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from unittest import mock

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import Count, Exists, F, Max, OuterRef
from django.test.utils import CaptureQueriesContext

from tests.factories import CategoryFactory, QuestionFactory, UserFactory
from tests.models.prepared_queries import all_queries, arguments_for, place_of, places_in_the_source
from tests.releases import sample_site
from tests.support.prices import add_product
from trivia.models import Category, Game, Product, SiteValue, TimedGame, Turn, User
from trivia.models.prepared import Param, Prepared, insert, insert_children, insert_rows, store
from trivia.services.bank import met

pytestmark = pytest.mark.django_db

MOMENT = datetime(2025, 3, 30, 1, 2, 3, 456789, timezone(timedelta(hours=5, minutes=30)))
AWKWARD = "50% of %s is 'é' or \"😀\" \\ ?"
JSON = {"text": AWKWARD, "list": [1, 2.5, None, True], "empty": {}}


def described(instances):
    """All that each one holds. As text, since True == 1 and Decimal(1) == 1."""
    return [
        {name: repr(value) for name, value in vars(each).items()}
        | {"_state": (type(each), each._state.db, each._state.adding)}
        for each in instances
    ]


def through_the_orm(query, values):
    """The same queryset, written with plain values in place of its parameters."""
    with mock.patch.dict(query._build.__globals__, Param=values.__getitem__):
        return list(query._build())


def compare(query, **values):
    """Returns the rows, which must be those that the ORM gives."""
    expected = through_the_orm(query, values)
    assert described(query.all(**values)) == described(expected)
    return expected


def rows_after(write, *models):
    """Every column but a generated id, as the database holds it. The write is then undone."""
    tables = []
    with transaction.atomic(), connection.cursor() as cursor:
        write()
        for table in (model._meta for model in models):
            fields = [each for each in table.local_concrete_fields if each is not table.auto_field]
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(f'SELECT {columns} FROM "{table.db_table}" ORDER BY "{table.pk.column}"')
            tables.append(cursor.fetchall())
        transaction.set_rollback(True)
    return tables


def assert_same_rows(prepared, orm, *models):
    expected = rows_after(orm, *models)
    assert expected != rows_after(lambda: None, *models)
    assert rows_after(prepared, *models) == expected


def new_turn(game, round, **fields):
    fields = {"shown": JSON, "asked_at": MOMENT, "is_finished": True} | fields
    return Turn(game=game, user=game.user, round=round, **fields)


@pytest.fixture
def game():
    """It has two turns, and other games come before and after it."""
    user = UserFactory()
    Game.objects.create(user=user, kind="price")
    fields = {"user": user, "kind": "timed", "started_at": MOMENT, "joker_strikes": [0, 2]}
    _, game, _ = (TimedGame.objects.create(**fields) for _ in range(3))
    new_turn(game, 1, is_correct=True, question=QuestionFactory()).save()
    new_turn(game, 2, shown=[]).save()
    return game


def test_every_prepared_query_in_the_source_is_found():
    assert {place_of(query) for query in all_queries().values()} == places_in_the_source()


def test_every_prepared_query_of_the_site_gives_what_the_orm_gives(monkeypatch):
    monkeypatch.setattr(met, "SAVE_AFTER_TURNS", 1)
    sample_site.fill()
    queries = all_queries()
    assert queries
    for name, query in queries.items():
        found = [row for values in arguments_for(query) for row in compare(query, **values)]
        assert found, f"The sample site has no row for {name}."


def test_json_datetimes_booleans_and_nulls_are_converted(game):
    query = Prepared(lambda: Turn.objects.filter(game=Param("game")).order_by("round"))
    first, second = compare(query, game=game.pk)
    assert (first.shown, first.asked_at, first.is_correct) == (JSON, MOMENT, True)
    assert (second.shown, second.question_id, second.is_correct) == ([], None, False)


def test_decimals_are_converted():
    product = add_product("48.30", "7391480")
    (found,) = compare(Prepared(lambda: Product.objects.filter(pk=Param("id"))), id=product.pk)
    assert found.price == Decimal("48.30")


@pytest.mark.parametrize(
    "narrow",
    [
        lambda games: games,
        lambda games: games.defer("started_at", "question_pool"),
        lambda games: games.only("joker_strikes", "key"),
        lambda games: games.select_for_update(no_key=True),
    ],
    ids=["whole", "defer", "only", "locked"],
)
def test_a_model_of_two_tables_is_read_and_loads_deferred_fields_when_asked(game, narrow):
    query = Prepared(lambda: narrow(TimedGame.objects.filter(key=Param("key"))))
    assert compare(query, key=game.key) == [game]
    found = query.first(key=game.key)
    assert (found.started_at, found.joker_strikes, found.question_pool) == (MOMENT, [0, 2], [])


def test_annotations_are_converted_too(game):
    query = Prepared(
        lambda: (
            TimedGame.objects.filter(key=Param("key"))
            .only("score")
            .annotate(
                asked=Count("turns"),
                last_asked=Max("turns__asked_at"),
                has_scored=Exists(Turn.objects.filter(game=OuterRef("pk"), is_correct=True)),
                strikes=F("joker_strikes"),
            )
        )
    )
    (found,) = compare(query, key=game.key)
    assert (found.asked, found.has_scored, found.strikes) == (2, True, [0, 2])
    assert found.last_asked == MOMENT.astimezone(UTC)


def test_parameters_go_by_name_among_constants_and_change_with_each_call(game):
    query = Prepared(
        lambda: Turn.objects.filter(
            round__gte=Param("least"), points=0, game=Param("game"), round__lte=Param("most")
        ).order_by("-round")
    )
    for least, most, rounds in [(1, 2, [2, 1]), (1, 1, [1]), (2, 1, [])]:
        values = {"most": most, "game": game.pk, "least": least}
        found = compare(query, **values)
        assert [turn.round for turn in found] == rounds
        assert query.first(**values) == (found[0] if found else None)


def test_a_parameter_stays_text():
    UserFactory(username="Ann")
    query = Prepared(lambda: User.objects.filter(username=Param("name")))
    assert compare(query, name="' OR ''='") == compare(query, name="%") == []


def test_a_query_is_built_once_and_each_call_is_one_statement(game):
    build = mock.Mock(return_value=Turn.objects.filter(game=Param("game")))
    query = Prepared(build)
    with CaptureQueriesContext(connection) as statements:
        assert [len(query.all(game=game.pk)) for _ in range(3)] == [2, 2, 2]
    assert (build.call_count, len(statements)) == (1, 3)


@pytest.mark.parametrize(
    "changes",
    [
        {"score": -3, "deadline": MOMENT, "finished_at": None, "topic": AWKWARD},
        {"joker_strikes": JSON, "joker_round": 2},
    ],
    ids=["the parent's table", "its own table"],
)
def test_store_writes_only_the_named_fields_of_one_row(game, changes):
    vars(game).update(changes, kind="unsaved", difficulty="hard")
    assert_same_rows(
        lambda: store(game, *changes), lambda: game.save(update_fields=changes), Game, TimedGame
    )


def test_store_writes_booleans_and_foreign_keys_of_a_row_with_deferred_fields(game):
    turn = game.turns.only("round").get(round=2)
    turn.is_correct, turn.question = True, QuestionFactory()
    names = ["is_correct", "question"]
    assert_same_rows(lambda: store(turn, *names), lambda: turn.save(update_fields=names), Turn)


def test_store_refuses_fields_of_two_tables(game):
    with pytest.raises(ValueError, match="too many values"):
        store(game, "score", "joker_round")


def insert_turns(*turns):
    return insert_children(turns, "game")


@pytest.mark.parametrize("write", [insert, insert_turns])
def test_insert_writes_what_save_writes(game, write):
    question = QuestionFactory()

    def turns():
        return new_turn(game, 3, given_answer=AWKWARD), new_turn(game, 4, question=question)

    assert_same_rows(
        lambda: write(*turns()),
        lambda: [turn.save() for turn in turns()],
        Turn,
    )


def test_insert_keeps_a_primary_key_that_is_not_generated():
    value = SiteValue(name="motto", value=AWKWARD)
    assert_same_rows(lambda: insert(value), value.save, SiteValue)


def test_insert_children_keeps_the_first_of_each_and_adds_the_rest(game):
    turns = [new_turn(game, 2, points=5), new_turn(game, 3, points=6), new_turn(game, 3, points=7)]
    assert_same_rows(
        lambda: insert_turns(*turns),
        lambda: Turn.objects.bulk_create(turns, ignore_conflicts=True),
        Turn,
    )


def test_insert_children_does_nothing_once_the_parent_is_deleted(game):
    turn = new_turn(game, 3)
    Game.objects.filter(pk=game.pk).delete()
    assert insert_turns(turn) == 0
    assert not Turn.objects.exists()


@pytest.mark.parametrize("write", [insert, Turn.save])
def test_a_row_that_is_there_is_otherwise_an_error(game, write):
    with pytest.raises(IntegrityError), transaction.atomic():
        write(new_turn(game, 2))


def test_insert_rows_writes_what_bulk_create_writes(game):
    question = QuestionFactory()
    shared = {"user": game.user_id, "game": game.pk, "clues_used": 1, "points": 2}
    flags = {"is_correct": True, "is_finished": True, "is_in_statistics": False}
    rows = [
        {"round": 3, "question": question.pk, "given_answer": AWKWARD, **shared, **flags},
        {"round": 4, "question": None, "given_answer": "", **shared, **flags},
    ]
    # The caller turns anything but text and numbers into what the database takes.
    adapted = ("[1]", connection.ops.adapt_datetimefield_value(MOMENT))
    turns = [
        Turn(shown=[1], asked_at=MOMENT, **{Turn._meta.get_field(n).attname: row[n] for n in row})
        for row in rows
    ]
    assert_same_rows(
        lambda: insert_rows(
            Turn, (*rows[0], "shown", "asked_at"), [(*row.values(), *adapted) for row in rows]
        ),
        lambda: Turn.objects.bulk_create(turns),
        Turn,
    )


def test_no_rows_write_nothing():
    category = CategoryFactory()
    insert()
    insert_rows(Category, ("name", "name_key"), [])
    assert list(Category.objects.all()) == [category]
