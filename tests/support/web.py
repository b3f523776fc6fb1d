"""A web site on the loopback interface, whose pages a test sets."""

from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class Site(ThreadingHTTPServer):
    """A page is its text, or a function that answers through the request's handler."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.pages = {}
        self.paths = []
        self.headers = []

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def reply(body, status=200, **headers):
    """A page. Its headers are spelled like `Content_Type`."""
    body = body.encode() if isinstance(body, str) else body
    usual = {"Content_Type": "application/json", "Content_Length": len(body)}

    def answer(handler):
        handler.send_response(status)
        for name, value in (usual | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.server.headers.append(self.headers)
        page = self.server.pages.get(self.path, reply("", 404))
        with suppress(ConnectionError):  # A client may stop reading.
            (page if callable(page) else reply(page))(self)

    def log_message(self, *_):
        pass
