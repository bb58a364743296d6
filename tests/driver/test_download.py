import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from oraclemt.corpus.download import checksum_of

TEXT = b"hello\n"
PACKED = gzip.compress(TEXT)
CHECKSUM = f"text-sha256:{hashlib.sha256(TEXT).hexdigest()}"
# Status, type, promised length, content
RESPONSES = {
    "/whole": (200, "application/gzip", len(PACKED), PACKED),
    "/half": (200, "application/gzip", len(PACKED), PACKED[:10]),
    "/page": (200, "text/html", 6, b"<html>"),
    "/gone": (404, "text/plain", 0, b""),
    "/other": (200, "application/gzip", 5, b"other"),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, kind, length, content = RESPONSES[self.path]
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(content)


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_a_whole_download_is_kept(server, cli, tmp_path):
    cli("corpus", "download", f"{server}/whole", "--checksum", CHECKSUM, "--out", tmp_path / "a.gz")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [PACKED]


@pytest.mark.parametrize(
    ("name", "checksum"), [("half", ""), ("page", ""), ("gone", ""), ("other", CHECKSUM)]
)
def test_a_failure_says_where_to_put_a_copy(name, checksum, server, cli_error, tmp_path):
    out = tmp_path / "a.gz"
    message = cli_error(
        "corpus", "download", f"{server}/{name}", "--checksum", checksum, "--out", out
    )
    assert f"Fetch it by hand, and put it at {out}" in message
    assert not list(tmp_path.iterdir())


def test_the_blob_id_is_git_s(tmp_path):
    (tmp_path / "a").write_bytes(TEXT)
    from_git_hash_object = "ce013625030ba8dba906f756967f9e9ca394464a"
    assert checksum_of(tmp_path / "a", "git-blob") == f"git-blob:{from_git_hash_object}"
