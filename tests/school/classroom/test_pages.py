"""Places and pages, in this process, where a test can move the clock and look for leftovers."""

import asyncio
import gc
import json
import threading
import weakref
from functools import cached_property
from types import SimpleNamespace

import comm
import ipywidgets
import pytest

from cluedose.school.classroom import live_page, workplaces
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.process import unlock_cached_properties
from cluedose.school.classroom.workplaces import GRACE, KEPT, Workplaces
from cluedose.school.front_end.comms import host_widgets
from cluedose.widgets.parts import Button
from cluedose.widgets.surroundings import current_surroundings
from tests.browser.harness import wait_until

IDLE = 1200


class FakeSocket:
    def __init__(self):
        self.heard, self.why = [], None

    def write_message(self, text):
        self.heard.append(json.loads(text))
        sent = asyncio.Future()
        sent.set_result(None)
        return sent

    def close(self, code=None, why=None):
        self.why = why


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(workplaces, "time", clock)
    monkeypatch.setattr(live_page, "time", clock)
    return clock


@pytest.fixture
def in_a_room(tmp_path, monkeypatch):
    """Runs `story(workplaces)` in a classroom with two places."""
    monkeypatch.setattr(comm, "create_comm", comm.create_comm)  # to have it put back
    host_widgets()

    async def run(story):
        room = Workplaces(tmp_path, 2, IDLE)
        try:
            await asyncio.wait_for(story(room), 60)
        finally:
            for workplace in room:
                for page in list(workplace.pages):
                    page.close()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    return lambda story: asyncio.run(run(story))


async def opened(workplace, *outputs):
    page = workplace.open("/page", "manor")
    page.attach(FakeSocket())
    await page.build(outputs)
    return page


def button(action):
    made = Button()
    made.on_click(lambda _: action())
    return made


def press(page):
    outputs = next(filter(None, (news.get("outputs") for news in page.socket.heard)))
    return page.receive({"widget": outputs["0"]["widget"], "content": {"event": "click"}})


def test_an_idle_pupil_is_told_to_rest_and_loses_the_place(in_a_room, clock):
    async def story(room):
        socket = (await opened(room.seat("ada"))).socket
        clock.now = IDLE - 1
        bo = room.seat("bo")
        room.tidy()
        assert (len(list(room)), socket.why) == (2, None)
        clock.now = IDLE + 1
        room.tidy()
        assert (list(room), socket.why) == ([bo], "paused")

    in_a_room(story)


def test_an_onlooker_takes_no_place_and_never_rests(in_a_room, clock):
    async def story(room):
        page = await opened(room.onlooker("/projector"))
        assert None not in (room.seat("ada"), room.seat("bo"))
        clock.now = IDLE + 1
        room.tidy()
        assert room.onlooker("/projector").pages == [page]
        page.detach()
        clock.now += KEPT + 1
        room.tidy()
        assert page.closed

    in_a_room(story)


def test_a_waiting_pupil_gets_the_place_of_one_who_has_left(in_a_room, clock):
    async def story(room):
        ada, bo = await opened(room.seat("ada")), await opened(room.seat("bo"))
        clock.now = GRACE + 1
        assert room.seat("cy") is None
        ada.detach()
        room.seat("ada")
        assert room.seat("cy") is None  # she may only be reloading
        clock.now += GRACE + 1
        assert room.seat("cy").store.folder != ada.workplace.store.folder
        assert (ada.closed, bo.closed) == (True, False)

    in_a_room(story)


def test_a_page_waits_a_while_for_a_browser_that_has_dropped(in_a_room, clock):
    async def story(room):
        page = await opened(room.seat("ada"))
        page.detach()
        for clock.now in (KEPT - 1, KEPT + 1):
            room.tidy()
            assert page.closed == (clock.now > KEPT)

    in_a_room(story)


@pytest.mark.parametrize("path", [path for path in served() if "/" not in path])
@pytest.mark.slow
def test_a_closed_page_leaves_nothing_behind(in_a_room, path):
    left = []

    async def story(room):
        before = set(ipywidgets.widgets.widget._instances)
        page = await opened(room.seat("ada"), *served()[path].outputs())
        made = [w for name, w in ipywidgets.widgets.widget._instances.items() if name not in before]
        left.extend(map(weakref.ref, [page, *made]))

    in_a_room(story)
    assert len(left) > 10
    # The thread that closed it may take a moment to let go.
    wait_until(lambda: gc.collect() >= 0 and not any(ref() for ref in left), 20)


def test_a_cell_that_fails_leaves_the_rest_of_its_page_and_all_others(in_a_room, screen_faults):
    async def story(room):
        page = await opened(room.seat("ada"), lambda: 1 / 0, ipywidgets.IntSlider, lambda: "<p>")
        assert page.socket.heard[-1]["outputs"] == {"0": {}, "1": {}, "2": {"html": "<p>"}}
        assert (await opened(room.seat("bo"), Button)).socket.heard[-1]["outputs"]["0"]

    in_a_room(story)
    assert "cannot draw" in str(screen_faults.pop().exc_info[1])
    assert screen_faults.pop().exc_info[0] is ZeroDivisionError


def test_slow_work_holds_up_its_own_pupil_in_order_and_nobody_else(in_a_room):
    begun, may_end, done = threading.Event(), threading.Event(), []

    def slow():
        begun.set()
        may_end.wait(60)
        done.append("slow")
        return "<p>"

    async def story(room):
        ada = await opened(room.seat("ada"), lambda: button(lambda: done.append("ada")))
        building = asyncio.create_task(opened(room.seat("ada"), slow))
        await asyncio.to_thread(begun.wait)
        waiting = asyncio.create_task(press(ada))
        await press(await opened(room.seat("bo"), lambda: button(lambda: done.append("bo"))))
        may_end.set()
        await asyncio.gather(building, waiting)
        assert done == ["bo", "slow", "ada"]

    in_a_room(story)


def test_a_browser_that_comes_back_in_mid_build_is_first_told_of_everything(in_a_room):
    begun, may_end = threading.Event(), threading.Event()

    def slow():
        begun.set()
        may_end.wait(60)
        return Button()

    async def story(room):
        page = room.seat("ada").open("/page", "manor")
        building = asyncio.create_task(page.build([Button, slow, Button]))
        await asyncio.to_thread(begun.wait)
        page.attach(FakeSocket())
        may_end.set()
        await building
        known = set()
        for news in page.socket.heard:
            known |= news.get("widgets", {}).keys()
            assert {output["widget"] for output in news.get("outputs", {}).values()} <= known
        assert len(known) == 3

    in_a_room(story)


def test_later_runs_in_its_own_page_and_not_after_it_has_closed(in_a_room):
    stores = []

    def put_off():
        current_surroundings().later(0, lambda: stores.append(current_surroundings().store))

    async def story(room):
        closed = await opened(room.seat("bo"))
        closed.later(0, lambda: stores.append("too late"))
        closed.close()
        page = await opened(room.seat("ada"), lambda: button(put_off))
        await press(page)
        while not stores:
            await asyncio.sleep(0.01)
        assert stores == [page.workplace.store]

    in_a_room(story)


def test_two_objects_can_work_out_the_same_property_at_once():
    both = threading.Barrier(2, timeout=10)

    class Slow:
        @cached_property
        def count(self):
            return both.wait()

    unlock_cached_properties()
    other = threading.Thread(target=lambda: Slow().count)
    other.start()
    assert Slow().count in (0, 1)
    other.join()
