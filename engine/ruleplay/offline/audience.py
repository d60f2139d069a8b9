"""Which seats of an offline game a model advises."""

from enum import StrEnum

from ruleplay.core.loading.files import PackSource


class Audience(StrEnum):
    PACK = "pack"
    FIELD = "field"
    ALL = "all"
    MODEL = "model"

    def includes(self, pack: PackSource, is_own: bool) -> bool:
        if self is Audience.MODEL:
            return is_model_pack(pack)
        return self is Audience.ALL or is_own == (self is Audience.PACK)


def is_model_pack(pack: PackSource) -> bool:
    """It is a game's shipped `model`, or extends it."""
    return any(file.name.split("/")[::2] == ["rules", "model.yaml"] for file in pack.files)
