import json
import multiprocessing
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from distributed import LocalCluster

from ruleplay import load_pack
from ruleplay.arena.batches import results_of
from ruleplay.arena.cluster import Cluster
from ruleplay.arena.contest import Contest
from ruleplay.arena.workers import InProcess, Processes, WorkersLostError

EPISODES = range(1, 41)
PACK = "game: cah\ndecide: {submit: {rules: [{id: short, score: joke.economy}]}}"


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    """Its own pack and deck are deleted before play, so a worker can only have them as data."""
    folder = tmp_path_factory.mktemp("contest")
    pack, deck = folder / "mine.yaml", folder / "deck.json"
    pack.write_text(PACK, encoding="utf-8")
    cards = {"black": [{"text": "Why ____?", "pick": 1}], "white": [f"Card {n}." for n in range(60)]}
    deck.write_text(json.dumps(cards), encoding="utf-8")
    contest = Contest.of([load_pack(pack)], [load_pack(pack)], seed=3, options={"deck": deck})
    pack.unlink()
    deck.unlink()
    return contest


@pytest.fixture(scope="module")
def expected(contest):
    return list(results_of(contest, EPISODES, InProcess()))


def results_with_a_kill(contest, workers, victim):
    results = []
    for result in results_of(contest, EPISODES, workers):
        results.append(result)
        if len(results) == 5:
            os.kill(victim, signal.SIGKILL)
    return results


def test_two_workers_give_the_same_results_even_if_one_is_killed(contest, expected):
    warnings, others = [], set(multiprocessing.active_children())
    with closing(Processes(2, warnings.append)) as workers:
        assert list(results_of(contest, EPISODES, workers)) == expected
        victim, _ = set(multiprocessing.active_children()) - others
        assert results_with_a_kill(contest, workers, victim.pid) == expected
    assert warnings == ["a worker died; its episodes are played again"]


def test_a_dask_cluster_gives_the_same_results_even_if_a_worker_is_killed(contest, expected):
    warnings = []
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, closing(Cluster(cluster.scheduler_address, warnings.append)) as workers:
        assert list(results_of(contest, EPISODES, workers)) == expected
        assert results_with_a_kill(contest, workers, cluster.workers[0].pid) == expected
        assert not warnings
        with pytest.raises(WorkersLostError, match="the cluster stopped working"):
            for episode, _ in results_of(contest, range(10**6), workers):
                if episode == 0:
                    cluster.close()


def test_a_worker_that_joins_late_has_its_version_checked(contest, monkeypatch):
    warnings = []
    cluster = LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, closing(Cluster(cluster.scheduler_address, warnings.append)) as workers:
        monkeypatch.setattr("ruleplay.arena.cluster.fingerprint", lambda: "another")
        cluster.scale(1)
        assert len(list(results_of(contest, range(3), workers))) == 3
    assert warnings == [
        "the cluster has no worker; waiting for one to join",
        "the cluster has another version of ruleplay or of a game, so its results may differ",
    ]


def test_ctrl_c_keeps_the_episodes_that_every_pack_has_played(run):
    line = "arena nomic scribe templater --json --episodes"
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "ruleplay", *line.split(), "1000000", "--workers", "2"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
        start_new_session=True,
    ) as arena:
        shown = b""
        os.close(terminal)
        while not re.search(rb" [1-9]\d*/2000000", shown):
            shown += os.read(screen, 4096)
        os.killpg(arena.pid, signal.SIGINT)
        stopped = json.loads(arena.stdout.read())
    shown += os.read(screen, 1 << 16)
    os.close(screen)
    assert (arena.returncode, stopped["complete"], b"Traceback" in shown) == (130, False, False)
    assert stopped["results"] == run(f"{line} {stopped['episodes']} --workers 1")["results"]
