"""Calls let other threads run, stop at Ctrl-C, and work after a fork."""

import multiprocessing
import os
import signal
import threading

import dokubench
import numpy as np
import pytest

EMPTY = np.zeros((4, 9, 9), np.uint8)
ENDLESS = {
    "one search": lambda: dokubench.count(EMPTY[0]),
    "several": lambda: dokubench.count(EMPTY),
    "one thread": lambda: dokubench.count(EMPTY, solver="cdcl", jobs=1),
    "many on one thread": lambda: dokubench.generate(10**7, jobs=1),
    "many puzzles": lambda: dokubench.generate(10**7, variant="killer"),
    "one puzzle": lambda: dokubench.generate(1, climb="dlx", steps=10**9, isomorphs=1000),
    "inference": lambda: dokubench.propagate(EMPTY, "singles" + "+shaving" * 8),
    "a study": lambda: dokubench.run(solvers="dfs", corpora=EMPTY, limit="all", timeout=10**5),
}


@pytest.fixture
def interruptible():
    """A script that is started in the background ignores Ctrl-C, and so would these tests."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_call_that_would_not_end(call, data, interruptible):
    # The timer is Python's, so it can fire only if the call has released the GIL.
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[call]()
    assert (dokubench.count(data.puzzles) == 1).all()


def disguised_and_solved(puzzles):
    disguised = dokubench.isomorphs(np.tile(puzzles, (20, 1, 1)))
    assert dokubench.check(disguised, dokubench.solve(disguised)).correct.all()
    return disguised.tobytes()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forks_work_after_threads_have_and_share_no_seed(data):
    disguised_and_solved(data.puzzles)
    with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
        assert len(set(pool.map(disguised_and_solved, [data.puzzles] * 6, chunksize=1))) == 6
