"""A phone's network: a relay on loopback that delays, stalls, discards and cuts."""

import contextlib
import socket
import threading
import time


class Relay:
    def __init__(self, server):
        self._server, self._listener = server, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.delay, self._stalled_until = 0.0, 0.0
        self._ends, self._dead, self._is_discarding = [], set(), False
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._ends.append(self._listener)
        self.cut()

    def stall(self, seconds):
        """Everything arrives, but late."""
        self._stalled_until = time.monotonic() + seconds

    def discard(self, replies_only=False):
        """Until `mend`, connections die without a word, and they stay dead."""
        self._is_discarding = True
        self._dead |= set(self._ends[1::2] if replies_only else self._ends)

    def mend(self):
        self._is_discarding = False

    def cut(self):
        ends, self._ends = self._ends, []
        for end in ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._server.port))
                except OSError:
                    near.close()
                    continue
                self._ends += [near, far]
                self._dead |= {near, far} if self._is_discarding else set()
                for ends in ((near, far), (far, near)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                time.sleep(max(self.delay, self._stalled_until - time.monotonic()))
                if source not in self._dead:
                    target.sendall(data)
        with contextlib.suppress(OSError):
            if source not in self._dead:
                target.shutdown(socket.SHUT_RDWR)
