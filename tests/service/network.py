"""A local proxy that behaves like the links of a building site."""

import random
import socket
import struct
import threading
import time
from contextlib import suppress

PORTAL = (
    b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 16\r\nConnection: close\r\n\r\n<p>Sign in.</p>\n"
)


class Link:
    """`mode` is `up`, `down` or `portal`. A connection is cut after a random share of `cut_within` bytes."""

    def __init__(self, port, bits_per_s=None, cut_within=None):
        self.port, self.bits_per_s, self.cut_within, self.mode = port, bits_per_s, cut_within, "up"
        self.sent = self.cuts = self.turned_away = self._drops = 0
        self._random, self._wire = random.Random(1), threading.Lock()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.mode = "down"
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def drop_connections(self):
        """With what they still hold: the loopback buffers megabytes that no real link would."""
        self._drops += 1

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],), daemon=True).start()

    def _serve(self, client):
        with client, suppress(OSError):
            if self.mode != "up":
                self.turned_away += 1
                if self.mode == "portal":
                    client.recv(2**16)
                    client.sendall(PORTAL)
                return
            with socket.create_connection(("127.0.0.1", self.port)) as server:
                threading.Thread(target=self._answer, args=(server, client), daemon=True).start()
                try:
                    self._forward(client, server)
                finally:
                    server.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", self.cuts % 2, 0))
                    for end in (server, client):
                        end.shutdown(socket.SHUT_RDWR)

    def _forward(self, client, server):
        left = self._random.randrange(1, self.cut_within) if self.cut_within else 2**62
        drops = self._drops
        while left and (data := client.recv(min(left, 2**14))) and self.mode == "up" and drops == self._drops:
            with self._wire:
                time.sleep(8 * len(data) / self.bits_per_s if self.bits_per_s else 0)
                self.sent += len(data)
            server.sendall(data)
            left -= len(data)
        self.cuts += not left

    def _answer(self, server, client):
        with suppress(OSError):
            while data := server.recv(2**16):
                client.sendall(data)
        with suppress(OSError):
            client.shutdown(socket.SHUT_RDWR)
