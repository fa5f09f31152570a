"""A player of a real server, over HTTP."""

import requests

from .api import actions_for


class Remote:
    """Opens a new connection for each request, so it can be used across threads and servers."""

    def __init__(self, url):
        self.url = url
        self.cookies = {}

    def call(self, method, path, body=None, url=None, **options):
        response = requests.request(
            method,
            f"{url or self.url}/api/v1{path}",
            json=body,
            cookies=self.cookies,
            timeout=60,
            **options,
        )
        self.cookies = self.cookies | response.cookies.get_dict()
        return response

    def start(self, deal=617, rule="classic"):
        return self.call("POST", "/games", {"rule": rule, "deal": deal}).json()

    def act(self, game, *actions, url=None, **more):
        body = {"actions": [{"type": action} for action in actions], **more}
        return self.call("POST", f"/games/{game['id']}/actions", body, url)

    def play(self, deal=617, rule="classic"):
        return self.act(self.start(deal, rule), *actions_for(deal, rule)).json()

    def finished(self, rule="classic"):
        return self.call("GET", "/records").json()[rule]["finished"]
