import io

import pytest

from ruleplay.core.contract.wire import MAX_FRAME_BYTES, bounded_lines, decode_frame


@pytest.mark.parametrize(
    ("data", "frame"),
    [
        (b'\xef\xbb\xbf{"a": "\xc3\xa9"}\r\n', {"a": "é"}),
        (b'{"a": "\xff"}', {"a": "\ufffd"}),
        (b'{"a": "cut \\ud83d", "b": "\\ud83d\\ude00"}', {"a": "cut ?", "b": "😀"}),
        (b'{"a": NaN}', {"a": None}),
    ],
)
def test_what_servers_really_send_is_read(data, frame):
    assert decode_frame(data) == frame


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{oops", "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"a":' + b"[" * 150 + b"]" * 150 + b"}", "nested"),
        (b"[" * 100_000, "nested"),
        (b" " * (MAX_FRAME_BYTES + 1), "longer than 1 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_rest_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        decode_frame(data)


@pytest.mark.parametrize("length", [10, 11, 21, 22, 500])
def test_a_long_line_is_cut_and_the_next_one_is_whole(length):
    assert list(bounded_lines(io.BytesIO(b"x" * length + b"\nnext\n"), 10)) == [
        (b"x" * length + b"\n")[:11],
        b"next\n",
    ]
