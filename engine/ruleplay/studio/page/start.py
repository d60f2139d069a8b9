"""The first page: the user's packs, and each game's shipped ones."""

import re
from functools import cache, partial
from pathlib import Path

from nicegui import ui

from ruleplay.core.contract.plugins import installed_games
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.loading.validation import read_spec
from ruleplay.studio.document import Document
from ruleplay.studio.page.controls import box, button, named
from ruleplay.studio.state.session import Session
from ruleplay.studio.state.workspace import Workspace

_ADVICE = "It plays like the one that you choose, until you change it."
_NOTES = {"champion": "The strongest, and hard to improve", "published": "Published, and good to learn on"}


@cache
def _about(path: Path) -> str:
    """Its first sentence."""
    return re.split(r"(?<=\.)\s", read_spec(path.name, path.read_text(encoding="utf-8-sig"), []).about)[0]


def start_page(session: Session) -> None:
    def open_own(path: Path) -> None:
        session.open(Document(session.folder, path))

    def extend(game: str, base: str) -> None:
        session.open(session.new_document(game, base))

    def discard(work: Workspace) -> None:
        session.workspaces.remove(work)
        ui.navigate.reload()

    with box("start"):
        ui.html("ruleplay studio", tag="h1")
        ui.label("A pack is a bot's whole strategy. Change one, and see at once what that does.").classes(
            "quiet"
        )
        unsaved = session.unsaved
        if (own := [path for path in session.own_packs() if path not in unsaved]) or unsaved:
            ui.html("Your packs", tag="h2")
            with box("bar-of-controls"):
                for path, work in unsaved.items():
                    button(f"{path} (unsaved)", partial(session.show, work), "primary")
                    named(button("Discard", partial(discard, work), "bare"), f"Discard the changes to {path}")
                for path in own:
                    button(str(path), partial(open_own, path))
        ui.html("Start a pack of your own", tag="h2")
        ui.label(_ADVICE).classes("intro")
        with box("games"):
            for game in installed_games():
                with named(box("card"), game.title).props("role=group"):
                    ui.label(game.title).classes("title")
                    packs = sorted(shipped_packs(game.name), key=lambda each: each.stem != game.published)
                    for path in sorted(packs, key=lambda each: each.stem != "champion"):
                        is_published = path.stem == game.published
                        kind, note = (
                            "primary" * is_published,
                            _NOTES.get("published" if is_published else path.stem, ""),
                        )
                        with box("offer"):
                            button(path.stem, partial(extend, game.name, path.stem), kind)
                            with box(""):
                                ui.label(note).classes("title").set_visibility(bool(note))
                                ui.label(_about(path)).classes("quiet")
