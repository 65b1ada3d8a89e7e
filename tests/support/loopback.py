import threading
from http.server import ThreadingHTTPServer


class LoopbackServer:
    """Serves on 127.0.0.1 inside a `with` block. The handler finds this object at `self.server.owner`."""

    def __init__(self, handler, port=0):
        self._server = ThreadingHTTPServer(("127.0.0.1", port), handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
