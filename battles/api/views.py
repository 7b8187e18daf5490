from functools import partial
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from battles import access, actions, agenda, spreadsheets
from battles.api import shapes
from battles.briefing import Briefing, briefing_for
from battles.pages import common
from battles.services import files, setting_up
from campaign.access import Player, player_for
from documents import DocumentError
from documents.text import MAX_BYTES
from engine.model.base import UnitId
from engine.model.battles import SideResult
from engine.model.hexes import Hex, LabelError, parse_hex
from engine.model.offers import Refused
from orders.api.base import Endpoint, read_body, read_query, reply
from orders.api.schema import operation
from orders.api.shapes import Problem
from orders.reading import MalformedError

_BYTES = "application/octet-stream"
_CHUNK = 2**20

takes_bytes = extend_schema(request={_BYTES: OpenApiTypes.BINARY})


class _AnyType(BaseContentNegotiation):
    """A file is sent whatever the client says that it accepts, and a problem as JSON."""

    def select_parser(self, request: Request, parsers: Any) -> None:
        return None

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class _Endpoint(Endpoint):
    content_negotiation_class = _AnyType

    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case Refused():
                return reply(Problem("refused", str(exc)), status.HTTP_422_UNPROCESSABLE_ENTITY)
            case files.TooLargeError():
                return reply(Problem("too_large", str(exc)), common.TOO_LARGE)
            case files.FileError() | DocumentError():
                return reply(Problem("malformed", str(exc), "body"), status.HTTP_400_BAD_REQUEST)
        return super().handle_exception(exc)


class Battles(_Endpoint):
    @operation("list_battles", shapes.BattlesReply)
    def get(self, request: Request, campaign_id: int) -> Response:
        """Your side's battles: those being fought, those that wait for reserves, and past ones."""
        return _battles(player_for(request, campaign_id))


class Battle(_Endpoint):
    @operation("get_battle", Briefing)
    def get(self, request: Request, **address: Any) -> Response:
        """Your side's sheet, and all else that it knows of the battle."""
        return _briefing(request, address)

    @operation("act_in_battle", Briefing, body=actions.Action, writes=True)
    def post(self, request: Request, **address: Any) -> Response:
        """Do one thing as the battle's commander."""
        visit = access.visit(request, **address)
        actions.perform(visit, read_body(request, actions.Action))  # type: ignore[arg-type]
        return _briefing(request, address)


class EarlyEffort(_Endpoint):
    @operation("set_effort", shapes.BattlesReply, body=shapes.EffortChoice, writes=True)
    def put(self, request: Request, campaign_id: int, number: int, hex: str) -> Response:
        """In the commitment step, say how hard to fight if the battle is auto-resolved."""
        player = player_for(request, campaign_id)
        effort = read_body(request, shapes.EffortChoice).effort
        setting_up.set_early_effort(player, number, Hex(hex.upper()), effort)
        return _battles(player)


class Odds(_Endpoint):
    @operation("get_odds", agenda.Chances, query=shapes.OddsQuery)
    def get(self, request: Request, campaign_id: int) -> Response:
        """Your chances, attacking an enemy's hex or defending your own, from what you know."""
        view = player_for(request, campaign_id).view
        asked = read_query(request, shapes.OddsQuery)
        try:
            hex = parse_hex(asked.hex)
        except LabelError as error:
            raise MalformedError("hex", f"{error}.") from error
        units = [UnitId(id) for id in asked.units.replace(",", " ").split()]
        return reply(agenda.chances(view, hex, units))


class Spreadsheet(_Endpoint):
    @extend_schema(
        operation_id="get_battle_spreadsheet",
        responses={(200, spreadsheets.CONTENT_TYPE): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, **address: Any) -> HttpResponseBase:
        """Your side's sheet as a workbook."""
        return common.own_workbook(access.visit(request, **address))

    @takes_bytes
    @operation("read_battle_spreadsheet", SideResult)
    def post(self, request: Request, **address: Any) -> Response:
        """Read the losses in a filled-in roster, to send in a report. It changes nothing."""
        own = access.visit(request, **address).sheet
        data = request.stream.read(MAX_BYTES + 1) if request.stream else b""
        return reply(spreadsheets.read_losses(data, "The spreadsheet", [own])[own.side])


class Files(_Endpoint):
    @takes_bytes
    @operation("send_turn_file", Briefing, query=shapes.Upload, writes=True)
    def post(self, request: Request, **address: Any) -> Response:
        """Send the body to your opponent as a turn file, of 200 MB at most."""
        visit = access.visit(request, **address)
        asked, view = read_query(request, shapes.Upload), visit.player.view
        actions.require_command(visit, visit.part)
        if common.stated_length(request) > files.MAX_BYTES:
            raise files.TooLargeError
        chunks = iter(partial(request.stream.read, _CHUNK), b"") if request.stream else iter(())
        files.send(
            visit.fight,
            asked.name,
            chunks,
            sender=view.side,
            receiver=view.enemy,
            edition=asked.edition,
        )
        return _briefing(request, address)


class File(_Endpoint):
    @extend_schema(operation_id="get_turn_file", responses={(200, _BYTES): OpenApiTypes.BINARY})
    def get(self, request: Request, file_number: int, **address: Any) -> HttpResponseBase:
        """A turn file that your side sent or was sent."""
        return common.own_file(access.visit(request, **address), file_number)


def _battles(player: Player) -> Response:
    return reply(
        shapes.BattlesReply(agenda.current(player), agenda.prospects(player), agenda.past(player))
    )


def _briefing(request: Request, address: dict[str, Any]) -> Response:
    return reply(briefing_for(access.visit(request, **address), "battles:api-file"))
