import pytest

from ruleplay.live.session import PackChoice


@pytest.mark.parametrize("link", ["now", "now/top.yaml", "now/base.yaml", "now/own.lark"])
def test_a_repointed_link_anywhere_in_a_pack_is_taken_up(link, tmp_path):
    texts = {"top.yaml": "extends: base.yaml\n#", "base.yaml": "extends: gossip\ngrammar: own.lark\n#"}
    for version in ("one", "two"):
        (folder := tmp_path / version).mkdir()
        for name, text in (texts | {"own.lark": "//"}).items():
            for target in ("one", "two"):
                (folder / f"{target}-{name}").write_text(f"{text} version {target}\n")
            (folder / name).symlink_to(f"{version}-{name}")
    (tmp_path / "now").symlink_to("one")
    choice = PackChoice(str(tmp_path / "now" / "top.yaml"))
    path = tmp_path / link
    target = str(path.readlink()).replace("one", "two")
    path.unlink()
    path.symlink_to(target)
    choice.refresh(pytest.fail)
    assert "version two" in repr(choice.pack.source)
