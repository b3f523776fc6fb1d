"""A loopback HTTP server that gives scripted replies and records what it is sent."""

import json
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    then: str = "finish"
    """Or `hang` before the reply, `drop` in place of it, or `drip` its body."""


@dataclass
class Received:
    line: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def parts(self):
        """Each part of a form, in order: its name, file name, media type and bytes."""
        head = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode()
        return [
            (
                part.get_param("name", header="content-disposition"),
                part.get_filename(),
                part["content-type"],
                part.get_payload(decode=True),
            )
            for part in BytesParser(policy=HTTP)
            .parsebytes(head + self.body)
            .get_payload()
        ]


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.received, self.peers = deque(), [], set()
        self.connections = set()
        self.stopping = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def will_reply(self, *replies):
        self.replies += (r if isinstance(r, Reply) else Reply(r) for r in replies)

    @property
    def lines(self):
        return [request.line for request in self.received]

    def finish_request(self, request, client_address):
        self.connections.add(request)
        try:
            super().finish_request(request, client_address)
        finally:
            self.connections.remove(request)

    def wait_until_idle(self):
        """Whether every client hangs up soon."""
        deadline = time.monotonic() + 10
        while self.connections and time.monotonic() < deadline:
            time.sleep(0.01)
        return not self.connections

    def server_close(self):
        self.stopping.set()
        self.shutdown()
        super().server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        server = self.server
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers:
            size = int(self.rfile.readline(), 16)
            body += self.rfile.read(size + 2)[:-2]
            if not size:
                break
        line = self.requestline.removesuffix(" HTTP/1.1")
        server.received.append(Received(line, headers, body))
        server.peers.add(self.client_address)
        reply = server.replies.popleft() if server.replies else Reply("unscripted", 500)
        content = reply.body
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
        stated = {"Content-Length": len(content), **reply.headers}
        self.close_connection = (
            reply.then != "finish" or "Content-Length" in reply.headers
        )
        if self.close_connection:
            # Unless it is told, a client may reuse the connection as it closes.
            stated["Connection"] = "close"
        if reply.then == "hang":
            server.stopping.wait()
        if reply.then in ("hang", "drop"):
            return
        self.send_response(reply.status)
        for name, value in stated.items():
            self.send_header(name, str(value))
        self.end_headers()
        while reply.then == "drip" and content and not server.stopping.wait(0.02):
            self.wfile.write(content[:1])
            content = content[1:]
        if self.command != "HEAD":
            self.wfile.write(content)

    do_DELETE = do_GET = do_HEAD = do_PATCH = do_POST = do_PUT = do_QUERY = answer
    do_OPTIONS = answer

    def log_message(self, *arguments):
        pass
