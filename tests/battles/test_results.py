import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles import services
from battles.models import BattleResult
from campaign import turns
from engine.model.battles import Result, SideResult
from engine.model.intel import Works
from tactics import auto
from tests.support.site import join_battle, start_game

ATTACK = "E6"
ROUT = {"morale-german": "80", "morale-us": "30"}


def url(game, action, *hex):
    return reverse(f"admin:battles_{action}", args=[game.campaign.pk, game.step.number, *hex])


def meeting(game):
    return next(hex for hex, battle in game.state.battles.items() if battle.type == "meeting")


def first(game, unit, role):
    state = game.state
    return next(e for e in state.units[unit].elements if state.catalogue[e.type].role == role)


def result_at(hex):
    return BattleResult.objects.get(hex=hex).result()


def settle_the_rest(game, gm):
    gm.post(url(game, "settle"))
    game.advance()
    return game.state


def test_the_step_waits_for_every_result(embattled, gm):
    gm.post(url(embattled, "enter", ATTACK), ROUT)
    page = gm.post(embattled.gm_url("advance", embattled.step.number), follow=True).text
    assert f"No result yet for {meeting(embattled)}." in page
    assert "1 battle needs a result" in page
    assert embattled.step.is_open


def test_the_desk_says_what_a_result_will_do_and_then_it_does(embattled, gm):
    page = gm.post(url(embattled, "enter", ATTACK), ROUT, follow=True).text
    assert "The attack succeeded" in page
    assert "The Americans retreat" in page
    assert settle_the_rest(embattled, gm).units["german-a"].hex == ATTACK


def test_losses_by_element_and_by_total_are_taken(embattled, gm):
    before, squad = embattled.state.units, first(embattled, "us-a", "squad")
    losses = {f"lost-{squad.id}": "4", "total-german-a": "17"}
    gm.post(url(embattled, "enter", ATTACK), {"morale-german": "50", "morale-us": "60"} | losses)
    after = settle_the_rest(embattled, gm).units
    assert first(embattled, "us-a", "squad").men == squad.men - 4
    assert before["us-a"].profile.men - after["us-a"].profile.men == 4
    assert before["german-a"].profile.men - after["german-a"].profile.men == 17


def test_spreading_a_total_shows_the_losses_that_the_step_would_have_taken(embattled, gm):
    twin = start_game(embattled.campaign.scenario)
    join_battle(twin)
    typed = ROUT | {"total-us-a": "17"}
    gm.post(url(twin, "enter", ATTACK), typed)
    page = gm.post(url(embattled, "enter", ATTACK), typed | {"spread": ""}, follow=True)
    boxes = [field.value() or 0 for field in page.context["form"] if field.name.startswith("lost-")]
    assert sum(boxes) == 17
    assert settle_the_rest(embattled, gm).units == settle_the_rest(twin, gm).units


def test_the_gm_is_told_what_he_needs_to_field_the_battle(embattled, gm):
    works = Works(ATTACK, "us", untyped=7, items={"wire": 3})
    embattled.jump_to(replace(embattled.state, works=(works,)))
    page = gm.get(url(embattled, "enter", ATTACK)).text
    assert "River crossing at E6" in page
    assert "wire (3); 7 points of fortifications" in page
    assert "100% ammunition. In full squads: 9 × Rifle squad and 0 odd men" in page


def test_every_kind_of_figure_is_stored_and_offered_again(embattled, gm):
    hex, tank = meeting(embattled), first(embattled, "us-tanks", "vehicle")
    typed = {
        "ending": "conceded:german",
        "morale-us": " 80% ",
        "flags-us": "2",
        "fit-german": "40",
        "total-german-tanks": "0",
        f"lost-{tank.id}": "1",
        f"damage-{tank.id}": "immobilized",
    }
    expected = Result(
        {
            "us": SideResult(80, flags=2, losses={tank.id: 1}, damage={tank.id: "immobilized"}),
            "german": SideResult(fit=40, totals={"german-tanks": 0}),
        },
        conceded="german",
    )
    gm.post(url(embattled, "enter", hex), typed)
    assert result_at(hex) == expected

    form = gm.get(url(embattled, "enter", hex)).context["form"]
    offered = {field.name: field.value() for field in form if field.value() is not None}
    gm.post(url(embattled, "remove", hex))
    assert not BattleResult.objects.exists()
    gm.post(url(embattled, "enter", hex), offered)
    assert result_at(hex) == expected


@pytest.mark.parametrize(("ending", "survives"), [("collapsed", True), ("surrendered", False)])
def test_a_surrender_needs_no_figures(embattled, gm, ending, survives):
    gm.post(url(embattled, "enter", ATTACK), {"ending": f"{ending}:us"})
    assert ("us-a" in settle_the_rest(embattled, gm).units) == survives


@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("morale-us", "140", "The morale of the Americans must be 0 to 100, not 140"),
        ("morale-us", "", "Give the morale of the Americans"),
        ("morale-us", "low", "Morale of the Americans: write a whole number"),
        ("total-us-a", "-3", "men in all, not -3"),
        ("total-us-a", "9" * 30, "men in all, not 999"),
        ("total-us-a", "2.5", "write a whole number"),
    ],
)
def test_an_impossible_figure_is_named_and_all_that_was_typed_is_kept(
    embattled, gm, field, typed, error
):
    page = gm.post(url(embattled, "enter", ATTACK), ROUT | {field: typed})
    assert error in page.text
    assert 'name="morale-german" value="80"' in page.text
    assert page.context["form"][field].value() == typed
    assert not BattleResult.objects.exists()


def test_a_refusal_names_the_element_and_keeps_the_old_result(embattled, gm):
    squad = first(embattled, "us-a", "squad")
    gm.post(url(embattled, "enter", ATTACK), ROUT)
    kept = result_at(ATTACK)
    page = gm.post(url(embattled, "enter", ATTACK), ROUT | {f"lost-{squad.id}": "99"}).text
    assert f"can lose 0 to {squad.men} men, not 99" in page
    assert "<details open>" in page
    assert result_at(ATTACK) == kept


def test_the_odds_settle_one_battle_with_the_campaign_s_dice(embattled, gm):
    gm.post(url(embattled, "settle", ATTACK))
    expected = auto.settle(embattled.state, ATTACK, embattled.campaign.dice)
    assert BattleResult.objects.get().result() == expected


def test_the_odds_never_replace_the_gm_s_result(embattled, gm):
    gm.post(url(embattled, "enter", ATTACK), ROUT)
    gm.post(url(embattled, "settle"))
    gm.post(url(embattled, "settle", ATTACK))
    by_odds = {hex: row.by_odds for hex, row in services.stored(embattled.step).items()}
    assert by_odds == {ATTACK: False, meeting(embattled): True}


def test_a_campaign_may_have_the_odds_settle_its_battles_with_no_click(game):
    game.campaign.battle_system = "odds"
    game.campaign.save()
    assert join_battle(game).previous.kind == "battles"
    assert BattleResult.objects.filter(by_odds=True).count() == 2


def test_nothing_changes_a_result_once_the_step_has_closed(embattled, gm):
    gm.post(url(embattled, "settle"))
    kept = result_at(ATTACK)
    turns.advance(embattled.campaign, embattled.step.number)
    for action in ("enter", "settle", "remove"):
        assert "Too late" in gm.post(url(embattled, action, ATTACK), ROUT, follow=True).text
    assert result_at(ATTACK) == kept


def test_only_a_battle_has_a_result_page(embattled, gm):
    assert gm.get(url(embattled, "enter", "A1")).status_code == 404
    assert (
        gm.get(reverse("admin:battles_enter", args=[embattled.campaign.pk, 1, ATTACK])).status_code
        == 404
    )
