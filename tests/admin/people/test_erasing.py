import json
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django_q.models import Task

from tests.admin.pages import save
from tests.admin.people.asking import (
    ask_to_erase,
    confirm,
    erase,
    export,
    listed,
    search,
    tables_with,
    ticks,
)
from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import answer, get, my_data, play, post, sign_in
from tests.support.racing import at_once
from tests.support.words import set_word
from tests.views.clues.playing import link_on
from tests.views.groups.making import assign, browser_of, do, make_group, open_it
from tests.views.rooms.party.playing import STOP, Party, add_content, ballot, vote, write_words
from tests.views.rooms.playing import Hosted, download, join, pick, report, team_up, verdict, write
from tests.views.sittings.kinds import OPEN
from trivia.models import (
    Assignment,
    Game,
    Grade,
    Group,
    Mark,
    Member,
    Quiz,
    Report,
    Room,
    Seat,
    SeatAnswer,
    Tally,
    Team,
    User,
)
from trivia.services.accounts import mail
from trivia.services.groups import roster
from trivia.services.rooms import answers
from trivia.services.site import background
from trivia.services.sittings import marking, seat_erasure, stop_rounds

NAME, WORD = "Zoë Marrowby", "marrowby"


def grades():
    return sorted(Grade.objects.values_list("member", "sitting", "points"))


def use_account(staff, group, commit):
    account = UserFactory(username=NAME, email="zoe@marrowby.example")
    account.identities.create(issuer="https://id.example", subject="z.marrowby")
    group.members.filter(name=NAME).update(account=account)
    browser = signed_in(account)
    result = play(browser, "R")
    question = account.turns.get().question
    Report.objects.create(question=question, user=account, reason=f"Wrong, says {NAME}")
    save(get(staff, f"/admin/trivia/user/{account.pk}/change/"))
    sign_in(Client(), NAME, "not the password")
    mail.send_reset_link(account.email, "client", timezone.now())
    task = ("trivia.tasks.send_mail", ("email_changed", account.pk, account.email, 1))
    with commit(execute=True):
        background.queue_later(task[0], timedelta(minutes=1), *task[1])
    now = timezone.now()
    Task.objects.create(id="1", func=task[0], args=task[1], started=now, stopped=now)
    return browser, result


def play_in_teams(owner, group):
    """Zoë writes her name in Stop!, and the host accepts it."""
    room = Hosted(owner, {}, STOP, format="teams", group=group.key)
    zoe, bo = (join(room.pin, "", browser_of(group, name)) for name in (NAME, "Bo Fox"))
    zoe.reload().press("Make team", team_name="Marrowby’s Aces")
    bo.reload().press("Marrowby’s Aces")
    room.press("Start")
    pick(zoe, right=False), pick(bo)
    room.press("Next", "Next")
    write_words(zoe, "Marrowby", "Mali"), write_words(bo, "Mole", "Malta")
    room.press("Reveal")
    stored = Room.objects.get(pin=room.pin)
    (word,) = stop_rounds.unknown_words(stored, 2)
    marking.mark(stored, 2, timezone.now(), digest=word.digest, is_accepted=True)
    room.press("End")
    return room


def test_one_person_is_exported_and_erased_from_every_table(
    staff, owner, django_capture_on_commit_callbacks
):
    add_content()
    group = make_group(owner.user, NAME, "Bo Fox")
    browser, result = use_account(staff, group, django_capture_on_commit_callbacks)
    room = play_in_teams(owner, group)
    homework = assign(owner, group, questions=[OPEN], attempts=2)
    first = open_it(browser_of(group, NAME)).press("Answer", text=f"By {NAME}")
    first.press("Start attempt 2").press("Answer", text="Marrowby again")
    open_it(browser_of(group, "Bo Fox")).press("Answer", text="By somebody")
    assign(owner)
    link = reverse("assignments:join", args=[Assignment.objects.latest("pk").key])
    do(get(browser, link).press("Start", nickname="Basilisk"), "RRR")
    do(get(Client(), link).press("Start", nickname="marrowby zoe"), "RW")
    answer(get(Client(), link_on(result)).press("Start", nickname="Cy"))
    answer(get(Client(), link_on(play(owner, "R"))).press("Start", nickname="Zoe M-Marrowby"))
    set_word(Client(), "secret", nickname=NAME)
    other = make_group(owner.user, NAME, title="9C")
    assign(owner, other)
    do(open_it(browser_of(other, NAME)), "RRW")
    namesake, bo = other.members.get(), group.members.get(name="Bo Fox")
    kept = [each for each in grades() if each[0] in {namesake.pk, bo.pk}]
    assert tables_with(WORD) >= {
        *("trivia_user", "trivia_identity", "trivia_standing", "trivia_report", "trivia_member"),
        *("trivia_seat", "trivia_seatanswer", "trivia_team", "trivia_turn", "trivia_game"),
        *("trivia_hangmanpuzzle", "trivia_suggestion", "axes_accessattempt", "django_admin_log"),
        "tasks",
    }

    page = search(staff, "marrowby")
    ticked = ticks(page, but="“9C”")
    data = export(page, ticked)
    assert [
        (seat["nickname"], [len(each["answers"]) for each in seat["attempts"]])
        for seat in data["seats"]
    ] == [(NAME, [2]), (NAME, [1, 1]), ("Basilisk", [3]), ("marrowby zoe", [2])]
    assert data["seats"][1]["attempts"][1]["answers"][0]["answer"] == "Marrowby again"
    assert data["accounts"][0]["failed_sign_ins"][0]["ip_address"] == "127.0.0.1"
    assert data["games"][0]["nickname"] == "Zoe M-Marrowby"
    for of_others in ("Bo Fox", "By somebody", "Malta", '"Cy"', "9C", "Owner"):
        assert of_others not in json.dumps(data)

    asked = ask_to_erase(page, ticked)
    assert "The team gets a new name and keeps its result" in asked
    assert User.objects.filter(username=NAME).exists()
    done = confirm(asked)
    assert (
        "Erased: 1 account, 1 group member, 4 results in reports, 1 team name, 1 game, "
        "1 Hangman word."
    ) in done
    assert listed(done) == [(NAME, "member")]
    assert grades() == kept
    assert len(kept) == 3
    assert not Mark.objects.exists()
    assert not Tally.objects.filter(name__startswith="password-resets").exists()
    assert Game.objects.get(nickname="Cy").turns.count() == 1
    assert "Bo Fox" in homework.follow("Report")
    assert "Bo Fox" in report(room)
    assert len(download(room)) == 2
    assert "Bo Fox" in get(owner, group.get_absolute_url()).follow("Gradebook")
    assert "Erased a person (records: 9)" in get(staff, "/admin/")

    # With the namesake under another name, any trace must be the erased person's.
    roster.rename(namesake, timezone.now(), name="Someone Else")
    assert not tables_with(WORD)
    assert not tables_with("Basilisk")

    entries = LogEntry.objects.count()
    assert "Nothing more was done" in confirm(asked)
    assert LogEntry.objects.count() == entries


def test_an_open_room_goes_on(staff, owner):
    room = Hosted(owner)
    zoe, bo, cy = room.seat(NAME, "Bo", "Cy")
    room.press("Start")
    pick(zoe), pick(bo)
    erase(staff, NAME)
    assert NAME not in zoe.reload()
    pick(cy, right=False)
    assert [(place, name) for place, name, _points in room.leaders] == [(1, "Bo"), (2, "Cy")]


def test_a_word_is_taken_off_the_ballots_and_the_vote_goes_on(staff, clock):
    add_content()
    hal, zoe, bo = Party("Stop!", NAME, "Bo").start(clock)
    write_words(zoe, "Marrowby"), write_words(bo, "Marmot")
    clock.shift(61)
    assert set(ballot(hal)) == {"Marrowby", "Marmot"}
    erase(staff, NAME)
    assert not tables_with(WORD)
    vote(hal, "Marmot", "yes")
    assert verdict(bo)[1] == 15


def test_a_mark_stays_while_someone_else_has_given_that_answer(staff, owner):
    group = make_group(owner.user, NAME, "Ann Marrowby", "Bo")
    assign(owner, group, questions=[OPEN])
    for name, text in ((NAME, "Monet"), ("Bo", "Monet"), ("Ann Marrowby", "Manet")):
        open_it(browser_of(group, name)).press("Answer", text=text)
    for each in SeatAnswer.objects.all():
        marking.mark(each.sitting, 1, timezone.now(), digest=each.digest, is_accepted=True)
    erase(staff, WORD)
    assert Mark.objects.get().digest == SeatAnswer.objects.get().digest
    assert Grade.objects.get().points == 5


def test_a_pub_team_of_one_is_offered_and_goes_with_its_answers(staff, owner):
    room = Hosted(owner, OPEN, format="pub")
    (zoe,), (bo,) = team_up(room, "Owls", NAME), team_up(room, "Foxes", "Bo")
    room.press("Start", "Next")
    write(zoe, 1, "Marrowby"), write(bo, 1, "Fox")
    page = search(staff, NAME)
    assert listed(page) == [(NAME, "seat"), ("Owls", "team")]
    assert export(page, ticks(page))["teams"][0]["answers"][0]["answer"] == "Marrowby"
    erase(staff, NAME)
    assert not tables_with(WORD)
    assert SeatAnswer.objects.get().team == Team.objects.get()
    assert "Foxes" in room.screen.follow("Teams")


def test_two_removed_members_of_one_name_stay_apart(staff, owner):
    group = make_group(owner.user)
    assign(owner, group, attempts=2)
    for moves in ("RRR", "WWW"):
        member = group.members.create(name=NAME, name_key=NAME)
        do(do(open_it(browser_of(group, NAME)), moves).press("Start attempt 2"), moves)
        roster.remove(owner.user, member, timezone.now(), erases_answers=False)
    page = search(staff, NAME)
    _later, earlier = ticks(page)
    confirm(ask_to_erase(page, [earlier]))
    assert list(SeatAnswer.objects.values_list("credit", flat=True)) == [0] * 6


def test_a_hosts_file_has_no_pupils_and_the_confirmation_says_what_goes(staff, owner, stranger):
    group = make_group(owner.user, "Bo Fox")
    make_group(owner.user, title="Shared").co_owners.add(stranger.user)
    assign(owner, group)
    do(open_it(browser_of(group, "Bo Fox")), "RRR")
    page = search(staff, "Owner")
    written = json.dumps(export(page, ticks(page)))
    assert ("Quiz night" in written, "Bo Fox" in written, "Stranger" in written) == (1, 0, 0)

    asked = ask_to_erase(page, ticks(page))
    assert "1 quiz 1 group, with all its members 1 report, with everyone’s results" in asked
    assert "1 shared quiz or group passes to its first co-owner" in asked
    confirm(asked)
    assert (Group.objects.get().owner, Quiz.objects.count()) == (stranger.user, 0)


def test_the_admin_cannot_erase_themselves(staff, owner):
    make_group(owner.user, "Staff")
    page = search(staff, "Staff")
    for fields in ({}, {"post": "yes"}):
        refused = post(staff, page.url, record=ticks(page), **fields)
        assert "You cannot erase your own account" in refused
        assert refused.html.count(" checked>") == 2
    assert listed(page.reload()) == [("Staff", "account"), ("Staff", "member")]


def test_a_row_that_was_renamed_since_is_not_erased(staff, owner):
    group = make_group(owner.user, NAME, "Ann Marrowby")
    page = search(staff, WORD)
    asked = ask_to_erase(page, ticks(page))
    roster.rename(group.members.get(name=NAME), timezone.now(), name="Bo")
    assert "have since been erased or renamed" in ask_to_erase(page, ticks(page))
    assert "Erased: 1 group member. 1 row was skipped" in confirm(asked)
    assert Member.objects.get().name == "Bo"


def test_download_my_data_has_the_roles_and_identities(owner):
    User.objects.update(is_host=True, wants_leaderboards=False)
    owner.user.identities.create(issuer="https://id.example", subject="42")
    data = my_data(owner)
    (identity,) = data["identities"]
    assert (data["is_host"], data["wants_leaderboards"], identity["subject"]) == (True, False, "42")
    assert set(identity) == {"issuer", "subject", "linked_at"}


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_erase_each_row_once(staff, owner):
    UserFactory(username=NAME)
    make_group(owner.user, NAME)
    team_up(Hosted(owner, format="teams"), "Marrowby", NAME, "Bo")
    page = search(staff, WORD)
    fields = {"record": ticks(page), "post": "yes"}
    tabs = [signed_in(staff.user) for _tab in range(2)]
    at_once([lambda tab=tab: post(tab, page.url, **fields) for tab in tabs])
    logged = LogEntry.objects.values_list("object_repr", flat=True)
    assert sum(int(each[-2]) for each in logged) == 4
    assert not tables_with(WORD)


@pytest.mark.django_db(transaction=True)
def test_an_answer_on_its_way_to_an_erased_seat_spoils_no_other(owner, monkeypatch):
    room = Hosted(owner)
    room.seat(NAME, "Bo")
    room.press("Start")
    stored, now, store = Room.objects.get(), timezone.now(), answers._store
    batch = [answers.Sent(stored.key, e.device, now, 1, 0) for e in Seat.objects.order_by("pk")]

    def erase_then_store(*args):
        seat_erasure.erase(stored, Seat.objects.filter(nickname=NAME), now)
        return store(*args)

    monkeypatch.setattr(answers, "_store", erase_then_store)
    refusal, response = answers.answer_all(batch)
    assert (str(refusal), response) == ("You have no seat in this room.", 0)
    assert SeatAnswer.objects.get().seat.nickname == "Bo"
