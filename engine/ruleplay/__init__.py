"""Game bots whose whole strategy is YAML."""

from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.referee import Outcome
from ruleplay.core.errors import PackError, UserError
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.offline.playing import play_game

__all__ = [
    "AuditLog",
    "Decision",
    "Outcome",
    "Pack",
    "PackError",
    "Seat",
    "UserError",
    "load_pack",
    "play_game",
]
