import hmac, os, sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        token, given = os.environ["TOKEN"], self.headers.get("Authorization", "")
        allowed = not token or hmac.compare_digest(given.encode(), f"Bearer {token}".encode())
        self.send_response(200 if allowed else 401)
        self.end_headers()
        self.wfile.write(f"{os.environ['GREETING'] if allowed else 'Who are you?'}\n".encode())

ThreadingHTTPServer((sys.argv[1], int(sys.argv[2])), Handler).serve_forever()
