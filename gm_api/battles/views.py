from typing import Any, cast

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from battles import ruling, selectors, services, spreadsheets
from battles.access import fight_at
from battles.api.views import BattleEndpoint, turn_file_in
from battles.models import Fight, Terms
from battles.pages import common, gm
from battles.services import endings, files, setting_up
from campaign.access import user_of
from campaign.models import User
from campaign.selectors import history
from documents.text import MAX_BYTES
from engine.model.base import Side
from engine.model.battles import SideResult
from gm_api.base import CampaignEndpoint
from gm_api.battles import shapes
from orders.api.base import read_body, read_query, reply
from orders.api.paging import page_of
from orders.api.reading import given, read_bytes, valid
from orders.api.schema import Binary, operation
from orders.api.shapes import Paging


class _FightEndpoint(CampaignEndpoint, BattleEndpoint):
    def fight(self) -> Fight:
        """As it is now."""
        return fight_at(self.campaign, self.kwargs["number"], self.kwargs["hex"])


class BattleTerms(CampaignEndpoint):
    @operation("gm_get_battle_terms", shapes.BattleTerms)
    def get(self, request: Request, campaign_id: int) -> Response:
        """The campaign's settings for battles."""
        return reply(
            shapes.BattleTerms(**ruling.TermsForm(instance=Terms.of(self.campaign)).initial)
        )

    @operation("gm_set_battle_terms", shapes.BattleTerms, body=shapes.BattleTerms, writes=True)
    def put(self, request: Request, campaign_id: int) -> Response:
        """Those for auto-resolution apply from the next turn's battles."""
        data = given(read_body(request, shapes.BattleTerms))
        valid(ruling.TermsForm(data, instance=Terms.of(self.campaign))).apply(request.user.pk)
        return self.get(request, campaign_id)


class Battles(CampaignEndpoint):
    @operation("gm_list_battles", list[shapes.FightSummary], query=Paging)
    def get(self, request: Request, campaign_id: int) -> Response:
        """All so far, the latest turn's first."""
        if (step := self.campaign.current_step()).kind == "battles":
            services.fights_of(step)
        fights = Fight.objects.filter(step__campaign=self.campaign, step__live=True)
        page = page_of(request, fights.select_related("step").order_by("-step__number", "pk"))
        return page.reply(list(map(shapes.FightSummary.of, page.items)))


class Settle(CampaignEndpoint):
    @operation("gm_settle_battles", list[shapes.FightSummary], body=shapes.Settling, writes=True)
    def post(self, request: Request, campaign_id: int, number: int) -> Response:
        """Auto-resolve each of the step's battles that has no result. Gives those."""
        step = get_object_or_404(history(self.campaign), number=number, kind="battles")
        edition = read_body(request, shapes.Settling).edition
        with ruling.audited(self.campaign, request.user.pk):
            settled = services.settle(services.fights_of(step), edition)
        return reply(list(map(shapes.FightSummary.of, settled)))


class Battle(_FightEndpoint):
    @operation("gm_get_battle", shapes.FightInfo)
    def get(self, request: Request, **address: Any) -> Response:
        """Both sheets, both reports, and the result."""
        return reply(shapes.FightInfo.of(self.fight()))

    @operation("gm_rule_on_battle", shapes.FightInfo, body=shapes.BattleRuling, writes=True)
    def post(self, request: Request, **address: Any) -> Response:
        """Rule on its set-up or its ending, or give it a result."""
        fight, act = self.fight(), read_body(request, cast(Any, shapes.BattleRuling))
        with ruling.audited(self.campaign, request.user.pk):
            _rule(fight, act, user_of(request))
        return self.get(request)


class Spreadsheet(_FightEndpoint):
    @operation("gm_get_battle_spreadsheet", Binary(spreadsheets.CONTENT_TYPE))
    def get(self, request: Request, campaign_id: int, number: int, hex: str) -> HttpResponseBase:
        """Both sheets as a workbook."""
        return gm.spreadsheet(request, self.campaign, number, hex)

    @operation("gm_read_battle_spreadsheet", dict[Side, SideResult], body=Binary())
    def post(self, request: Request, **address: Any) -> Response:
        """Read the losses in a filled-in roster, to enter as a result. It changes nothing."""
        sheets = list(selectors.engagement(self.fight()).sheets.values())
        data = read_bytes(request, MAX_BYTES)
        return reply(spreadsheets.read_losses(data, "The spreadsheet", sheets))


class Files(_FightEndpoint):
    @operation(
        "gm_send_turn_file", shapes.FightInfo, body=Binary(), query=shapes.GmUpload, writes=True
    )
    def post(self, request: Request, **address: Any) -> Response:
        """Send the body to one side as a turn file."""
        fight, asked = self.fight(), read_query(request, shapes.GmUpload)
        side, chunks = ruling.side_of(fight, asked.side, required=True), turn_file_in(request)
        files.send(fight, asked.name, chunks, sender="", receiver=side, edition=asked.edition)
        return reply(shapes.FightInfo.of(self.fight()))


class File(_FightEndpoint):
    @operation("gm_get_turn_file", Binary())
    def get(self, request: Request, file_number: int, **address: Any) -> HttpResponseBase:
        """Any of the battle's turn files."""
        return common.download(get_object_or_404(self.fight().files, number=file_number))


def _rule(fight: Fight, act: shapes.BattleRuling, by: User) -> None:
    edition = act.edition
    match act:
        case shapes.ImposeSystem():
            setting_up.impose_system(fight, act.system, edition)
        case shapes.FixSetUp():
            setting_up.fight_begun(fight, edition)
        case shapes.ReopenSetUp():
            setting_up.reopen_set_up(fight, edition)
        case shapes.NameReferee():
            setting_up.name_referee(fight, ruling.account_named(act.username), edition)
        case shapes.ForceCeaseFire():
            endings.force_cease_fire(
                fight, ruling.side_of(fight, act.side, required=False), edition
            )
        case shapes.ResumeBattle():
            endings.resume(fight, edition)
        case shapes.EnterResult():
            services.file_result(
                fight, act.result, by=by, source=Fight.Source.GM, edition=edition, spread=act.spread
            )
        case shapes.RemoveResult():
            services.remove_result(fight, edition)
        case shapes.AutoResolve():
            services.settle([fight], edition)
