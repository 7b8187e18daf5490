"""A player's and a referee's endpoints, where they do more than the fog tests can see."""

from uuid import uuid4

import pytest

from campaign.models import Campaign
from tests.support.api import Program, gm_of, player_of
from tests.support.refereeing import one_off
from tests.support.site import finish

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(game):
    return player_of(game, game.corps("us"))


def test_he_finds_a_route_gives_it_and_watches_it(game, player):
    step = game.advance_to("movement").number
    route = [leg["hex"] for leg in player.get("route/?unit=us-a&route=E4&fill=true")["legs"]]
    player.post("orders/", step=step, orders=[{"kind": "move", "unit": "us-a", "route": route}])
    assert (route, player.get("preview/")["ends"]) == (["E5", "E4"], {"us-a": "E5"})
    game.advance()
    assert player.get(f"steps/{step}/replay/")["frames"][-1]["units"]["us-a"] == "E5"
    for unseen in (f"steps/{step}/replay/?eyes=*", "steps/0/replay/", "dice/1/", "after-action/"):
        player.get(unseen, 404)


def test_a_side_shares_its_plan(game, player):
    mark = player.post("marks/", kind="note", hexes="c3", text="Here")
    mate = player_of(game, game.holder("us-first"))
    assert [each["hexes"] for each in mate.get("marks/")] == [["C3"]]
    mate.delete(f"marks/{mark['number']}/", 403)
    assert player.delete(f"marks/{mark['number']}/") == []


def test_the_dice_can_be_checked_at_the_end(game, player):
    assert player.get("dice/")["seed"] is None
    finish(game)
    assert player.get("dice/")["seed"] == game.campaign.seed
    assert {check["holds"] for check in player.get("dice/1/")} == {True}


def test_he_starts_and_deletes_a_solo_game_and_no_other(game, player):
    slug = game.campaign.scenario.slug
    assert player.post("/solo/", 400, scenario=slug, side="french")["field"] == "side"
    solo = player.post("/solo/", scenario=slug, side="german")
    assert player.get(f"/campaigns/{solo['id']}/computer/") == []
    player.delete(f"/solo/{game.campaign.pk}/", 403)
    player.delete(f"/solo/{solo['id']}/")
    assert Campaign.objects.get() == game.campaign


def test_a_player_hands_only_his_own_seat_to_the_computer(game):
    first = player_of(game, game.holder("us-first"))
    (seat,) = first.get("computer/")
    assert first.put(f"computer/{seat['id']}/", computer=True) == [seat | {"computer": True}]
    first.put(f"computer/{game.campaign.seats.get(name='us-corps').pk}/", 404, computer=True)


def test_a_one_off_game_is_started_from_its_fields(game, outsider):
    referee, kind = Program(outsider, "referee/"), {"system": "skirmish", "scenario": "test-0"}
    names = [field["name"] for field in referee.get("new/?system=skirmish&scenario=test-0")]
    forces = {"us/squad": 2, "german/squad": 2}
    assert forces.keys() <= set(names)
    assert referee.post("games/", 400, **kind, answers={"typo": 1})["field"] == "answers.typo"
    made = referee.post("games/", **kind, answers=forces | {"title": "Friday"})["game"]
    assert ([made], made["title"]) == (referee.get("games/"), "Friday")


def test_an_entry_asks_for_real_dice_counts_once_and_can_be_undone(outsider):
    referee = Program(outsider, f"referee/games/{one_off(outsider).pk}/")
    game = referee.get()
    for _ in range(10):
        offer = next(offer for offer in game["offers"] if not offer["minor"])
        entry = {"action": offer["action"], "subject": offer["subject"], "token": str(uuid4())}
        entry |= {"revision": game["revision"], "site_rolls": False}
        fields = referee.get(f"fields/?action={offer['action']}&subject={offer['subject']}")
        blank = (field for field in fields if field["required"] and not field["default"])
        entry["answers"] = {
            f["name"]: f["choices"][0]["value"] if f["choices"] else 6 for f in blank
        }
        tried = referee.post("entries/", **entry)
        if tried["needs"]:
            break
        game = tried["game"]
    assert (bool(tried["needs"]), tried["game"]) == (True, game)
    entry |= {"dice": [1] * len(tried["needs"]), "site_rolls": True}
    once, twice = (referee.post("entries/", **entry)["game"]["revision"] for _ in range(2))
    assert once == twice == game["revision"] + 1
    assert referee.get("entries/")[-1]["entry"]["typed"] == len(tried["needs"])
    referee.delete(f"entries/?revision={once - 1}", 409)
    assert referee.delete(f"entries/?revision={once}")["screen"] == game["screen"]


def test_a_named_referee_starts_a_battles_game(embattled, outsider):
    battle, gm = f"battles/{embattled.step.number}/E6/", gm_of(embattled)
    referee = player_of(embattled, outsider)
    gm.post(battle, edition=1, action="system", system="skirmish")
    referee.get(f"{battle}referee/", 404)
    gm.post(battle, edition=1, action="referee", username="outsider")
    referee.post(f"{battle}referee/", 422, edition=1, system="skirmish", resume=True)
    game = referee.post(f"{battle}referee/", edition=1, system="skirmish")
    assert (game["rank"], referee.get(f"{battle}referee/")["game"]) == ("chief", game["game"]["id"])
