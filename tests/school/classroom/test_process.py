"""The loop that the classroom uses on Windows, under a `select` with a limit as it has there."""

import asyncio
import select
import socket

from cluedose.school.classroom import process


def test_more_sockets_than_one_select_takes_are_all_heard(monkeypatch):
    real = select.select

    def limited(*lists_and_wait):
        if any(len(sockets) > 8 for sockets in lists_and_wait[:3]):
            raise ValueError("too many file descriptors in select()")
        return real(*lists_and_wait)

    async def talk():
        loop, pairs = asyncio.get_running_loop(), [socket.socketpair() for _ in range(30)]
        for _, ours in pairs:
            ours.setblocking(False)
        listening = [loop.create_task(loop.sock_recv(ours, 1)) for _, ours in pairs]
        await asyncio.sleep(0.02)
        for number in reversed(range(30)):
            pairs[number][0].send(bytes([number]))
            assert await asyncio.wait_for(listening[number], 30) == bytes([number])
        for pair in pairs:
            for end in pair:
                end.close()

    monkeypatch.setattr(select, "select", limited)
    monkeypatch.setattr(process, "_MOST_IN_ONE_SELECT", 8)
    loop = asyncio.SelectorEventLoop(process.BatchSelector())
    try:
        loop.run_until_complete(talk())
    finally:
        loop.close()
