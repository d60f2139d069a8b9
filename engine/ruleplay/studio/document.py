"""A pack's file and its text in the editor. Saving changes only the lines that the user changed."""

import re
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from ruleplay.core.command_line import unused_name
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import MAX_BYTES
from ruleplay.core.writing.claims import claim
from ruleplay.core.writing.whole_files import write_whole
from ruleplay.studio.folder import Folder

_BOM = "\ufeff"
_LINE_END = re.compile(r"\r\n|\r|\n")


class ChangedOnDiskError(UserError):
    def __str__(self) -> str:
        return "the file has changed on disk since it was opened"


class Document:
    def __init__(self, folder: Folder, path: Path, new_text: str | None = None) -> None:
        """With `new_text`, there is no file until it is saved."""
        self._folder, self.path = folder, path
        self._on_disk: bytes | None = None
        self.text = self.saved = self._before_saving = new_text or ""
        if new_text is None:
            self.reload()

    @property
    def is_new(self) -> bool:
        return self._on_disk is None

    @property
    def is_edited(self) -> bool:
        return self.text != self.saved

    @property
    def baseline(self) -> str:
        """What an edit is measured against. One that has just been saved can still be proved."""
        return self.saved if self.is_edited else self._before_saving

    def has_changed_on_disk(self) -> bool:
        """A file that is gone has nothing to lose."""
        return self._read() not in (None, self._on_disk)

    def reload(self) -> None:
        if (data := self._read()) is None:
            raise UserError(f"there is no file {self.path}")
        try:
            text = _LINE_END.sub("\n", data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise UserError(f"{self.path} is not UTF-8; save it as UTF-8") from None
        self._before_saving = text if self.is_new else self.saved
        self._on_disk, self.text, self.saved = data, text, text

    def save(self, *, overwrite: bool = False) -> None:
        self._folder.check_write(self.path)
        data = with_old_line_ends(self.text, (self._on_disk or b"").decode()).encode(errors="replace")
        try:
            with claim(self.path):
                if not overwrite and self.has_changed_on_disk():
                    raise ChangedOnDiskError
                write_whole({self.path: data})
        except OSError as error:
            raise UserError(f"can't write {self.path}: {error.strerror}") from None
        self._before_saving, self.saved, self._on_disk = self.baseline, self.text, data

    def save_copy(self) -> None:
        """Beside the file, so that its `extends` still holds. The copy is then the one that is edited."""
        before = self.path
        self.path = unused_name(str(self.path.with_stem(f"{self.path.stem}-unsaved")))
        if not self._folder.holds(self.path):
            self.path = unused_name(self.path.name)
        try:
            self.save()
        except UserError:
            self.path = before
            raise

    def _read(self) -> bytes | None:
        try:
            self._folder.check_read(self.path)
            if not self.path.is_file():
                return None
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise UserError(f"can't read {self.path}: {error.strerror}") from None
        if len(data) > MAX_BYTES:
            raise UserError(f"{self.path} is over {MAX_BYTES >> 20} MiB, the most that a pack may be")
        return data


def with_old_line_ends(text: str, old: str) -> str:
    """An editor knows only \\n. Each line that is left gets its own ending back, and the file its BOM."""
    old_lines, old_ends = _LINE_END.split(old.removeprefix(_BOM)), _LINE_END.findall(old)
    *lines, last = text.split("\n")
    usual = Counter(old_ends or "\n").most_common(1)[0][0]
    ends = [usual] * len(lines)
    if len(set(old_ends)) > 1:
        for was, now, size in SequenceMatcher(None, old_lines[:-1], lines).get_matching_blocks():
            ends[now : now + size] = old_ends[was : was + size]
    return _BOM * old.startswith(_BOM) + "".join(map(str.__add__, lines, ends)) + last
