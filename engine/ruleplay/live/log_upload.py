"""Hands the audit log to the platform, as a zip."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from io import BytesIO
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from urllib.request import url2pathname
from zipfile import ZIP_DEFLATED, ZipFile

from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.writing.claims import claim
from ruleplay.core.writing.whole_files import write_whole
from ruleplay.process.threads import in_background

LOG_NAME = "audit.jsonl"
MAX_BYTES = 200 << 20
UPLOAD_SECONDS = 12.0


class _UploadError(Exception):
    """Its text never holds the URL."""


@contextmanager
def uploaded_log(
    url: str, path: Path | None, overwrite: bool, warn: Callable[[str], None]
) -> Iterator[AuditLog]:
    """A log that is uploaded however the block ends. With no `path` it is kept in memory, compressed."""
    zipped = BytesIO()
    archive = ZipFile(zipped, "w", ZIP_DEFLATED)
    if path:
        log = AuditLog.create(path, overwrite=overwrite, warn=warn, once_played=True)
    else:
        log = AuditLog(archive.open(LOG_NAME, "w"), warn)
    try:
        yield log
    finally:
        log.close()
        try:
            with archive:
                if path and not log.decisions:
                    raise _UploadError("no move was made, so there is no log")
                if path and not path.is_file():
                    raise _UploadError(f"{path} can't be read back")
                if path:
                    archive.write(path, LOG_NAME)
            in_background(lambda: _upload(urlsplit(url), zipped.getvalue())).result(UPLOAD_SECONDS)
        except (_UploadError, OSError, HTTPException, ValueError) as error:
            warn(f"the artifact was not uploaded: {_cause(error)}")


def _cause(error: Exception) -> str:
    if isinstance(error, _UploadError):
        return str(error)
    return (isinstance(error, OSError) and error.strerror) or type(error).__name__


def _upload(url: SplitResult, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise _UploadError(f"it is larger than {MAX_BYTES >> 20} MiB")
    if url.scheme == "file":
        path = Path(url2pathname(url.path))
        path.parent.mkdir(parents=True, exist_ok=True)
        with claim(path):
            write_whole({path: data})
    elif url.scheme in ("http", "https") and url.hostname:
        try:
            _put(url, data)
        except (_UploadError, OSError, HTTPException):
            # An upload replaces the one before it, so a second try does no harm.
            _put(url, data)
    else:
        raise _UploadError("its URL does not start with http://, https:// or file://")


def _put(url: SplitResult, data: bytes) -> None:
    """http.client follows no redirect and uses no proxy, so the URL's token goes to its own host only."""
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(kind(url.netloc.rpartition("@")[2], timeout=UPLOAD_SECONDS / 2)) as connection:
        target = url._replace(scheme="", netloc="", fragment="").geturl()
        connection.request("PUT", target, data, {"Content-Type": "application/zip"})
        status = connection.getresponse().status
    if status // 100 != 2:
        raise _UploadError(f"the server answered HTTP {status}")
