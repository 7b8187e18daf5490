"""Writing to fights. Each write raises LateError unless its step is live and open."""

from battles.services.opening import fights_of
from battles.services.setting_up import fight_begun
from battles.services.settling import awaited, file_result, remove_result, results, settle

__all__ = [
    "awaited",
    "fight_begun",
    "fights_of",
    "file_result",
    "remove_result",
    "results",
    "settle",
]
