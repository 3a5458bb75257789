"""A proxy on loopback that buffers event streams, as some company and hosting proxies do."""

import selectors
import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Lock, Thread


class BufferingProxy(ThreadingTCPServer):
    """Passes everything on at once, but keeps a stream's bytes until `flush()`."""

    daemon_threads = True

    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.site_port = self.server_address[1], site_port
        self.held, self.lock = {}, Lock()

    def holds(self, text):
        with self.lock:
            return any(text.encode() in data for data in self.held.values())

    def flush(self):
        """As when a buffer has filled up."""
        with self.lock:
            for client, data in self.held.items():
                with suppress(OSError):
                    client.sendall(data)
                data.clear()


class _Relay(BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", proxy.site_port)) as site,
            selectors.DefaultSelector() as selector,
        ):
            selector.register(client, selectors.EVENT_READ, site)
            selector.register(site, selectors.EVENT_READ, client)
            while True:
                for ready, _ in selector.select():
                    if not (data := ready.fileobj.recv(2**16)):
                        return
                    self._pass_on(data, ready.data)

    def _pass_on(self, data, receiver):
        with self.server.lock:
            if b"Accept: text/event-stream" in data:
                self.server.held[self.request] = bytearray()
            if receiver in self.server.held:
                self.server.held[receiver] += data
                return
        receiver.sendall(data)


@contextmanager
def buffering_proxy(site_port):
    with BufferingProxy(site_port) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
