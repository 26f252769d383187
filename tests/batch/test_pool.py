import multiprocessing
import os
import threading
import time
from itertools import count

from engine.article import InputError
from engine.batch import Fault, default_jobs, in_order, pool


def work(item):
    if item == "die":
        os._exit(9)
    if item == "bug":
        raise KeyError("oops")
    if item == "bad":
        raise InputError("not English")
    if isinstance(item, float):
        time.sleep(item)
    return item, os.getpid()


def test_a_few_items_start_no_process():
    assert list(in_order(work, "ab", jobs=4)) == [(each, (each, os.getpid())) for each in "ab"]


def test_order_is_kept_and_each_fault_costs_one_item():
    items = [0.3, 1, "die", 3, "bug", "die", "die", "bad", *range(20)]
    results = list(in_order(work, items, jobs=2))
    assert [item for item, _ in results] == items
    faults = [(item, result.message) for item, result in results if isinstance(result, Fault)]
    assert [item for item, _ in faults] == ["die", "bug", "die", "die", "bad"]
    assert "died" in faults[0][1] and "KeyError" in faults[1][1] and faults[4][1] == "not English"
    assert all(result[0] == item for item, result in results if not isinstance(result, Fault))
    assert not multiprocessing.active_children()


def test_reading_stays_a_bounded_way_ahead_of_a_slow_item():
    numbers = count(1)
    results = in_order(work, (0.5 if number == 1 else number for number in numbers), jobs=2)
    next(results)
    results.close()
    assert next(numbers) <= 2 * pool.AHEAD + 1
    assert not multiprocessing.active_children()


def test_cancel_stops_work_in_hand():
    cancel = threading.Event()
    threading.Timer(0.3, cancel.set).start()
    assert list(in_order(work, [3600.0] * 20, jobs=2, cancel=cancel)) == []
    assert not multiprocessing.active_children()


def test_jobs_are_limited_by_memory(monkeypatch):
    monkeypatch.setattr(pool, "WORKER_MEMORY", 2**60)
    assert default_jobs() == 1


def test_workers_are_replaced_before_they_grow(monkeypatch):
    monkeypatch.setattr(pool, "LIFETIME", 5)
    results = list(in_order(work, range(10), jobs=1))
    assert len({process for _, (_, process) in results}) == 2
