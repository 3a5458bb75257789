"""A sign-on provider on loopback that can be made to give any wrong reply."""

import json
import secrets
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

KEY, OTHER_KEY = (ECKey.generate_key("P-256", {"kid": "one"}) for _ in range(2))


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def signed(claims, key=KEY):
    return jwt.encode({"alg": "ES256", "kid": "one"}, claims, key)


def unsigned(claims):
    return ".".join(encoded(json.dumps(part).encode()) for part in ({"alg": "none"}, claims)) + "."


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.codes = {}
        self.sign = signed
        self.replies = {
            "/.well-known/openid-configuration": {
                "issuer": self.url,
                "authorization_endpoint": f"{self.url}/authorize",
                "token_endpoint": f"{self.url}/token",
                "userinfo_endpoint": f"{self.url}/userinfo",
                "jwks_uri": f"{self.url}/keys",
                "id_token_signing_alg_values_supported": ["ES256", "none"],
            },
            "/keys": {"keys": [KEY.as_dict(private=False)]},
        }

    def approve(self, leaving, sub="ada-1", userinfo=None, **claims):
        """Takes the site's reply that leads here, and returns the address that leads back."""
        url = leaving.get("Location") or leaving["Refresh"].removeprefix("0; url=")
        assert url.startswith(f"{self.url}/authorize?")
        self.asked = asked = dict(parse_qsl(urlsplit(url).query))
        now, code = int(time.time()), secrets.token_hex()
        usual = {"iss": self.url, "aud": "quiz", "iat": now, "exp": now + 60, "sub": sub}
        self.codes[code] = asked["code_challenge"], usual | {"nonce": asked["nonce"]} | claims
        self.replies["/userinfo"] = {"sub": sub, **(userinfo or {})}
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def tokens(self, form):
        challenge, claims = self.codes.pop(form.get("code"), (None, None))
        if challenge != encoded(sha256(form["code_verifier"].encode()).digest()):
            return {"error": "invalid_grant"}
        id_token = self.sign(claims)
        return {"access_token": "a", "token_type": "Bearer"} | (
            {"id_token": id_token} if id_token else {}
        )

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(self.server.replies[self.path])

    def do_POST(self):
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.reply(self.server.tokens(dict(parse_qsl(form))))

    def reply(self, body):
        self.send_response(400 if "error" in body else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass
