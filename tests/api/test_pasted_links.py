"""A pasted link gives the deal and the rule that opening it would give."""

import random
from urllib.parse import quote

import pytest

from app.engine import Deal
from tests.support.api import problem

CARDS = "".join(Deal.numbered(8).cards)
PAGES = ["/en/", "/ja/", "/en/learn", "/en/learn/"]
DEALS = [
    *("deal=617", "DEAL=122,874", "deal=2026-12-25", "deal=25+Dec+2026", f"deal={CARDS}"),
    *("deal=%23617", "deal=0", "deal=", "deal=6l7", "dael=617", "deal=2026122…", "deal=61..."),
]
OTHERS = [
    *("rule=full-practice", "Rule=One-Restart", "rule=classical", "rule=", "rule=classic…"),
    *("rlue=full-practice", "rules=classic", "rule:classic", "role=student", "ru…", "deal=8"),
    *("one_tap=1", "voice=maybe", "large-print=1", "read_clock=1", "set_clock=on", "bare_clock=1"),
    *("minutes=15", "minutes=10", "minutes=1…", "minute=15", "find_hour=0", "meal=lunch"),
    *("fbclid=aB_c-9", "from=https://a.example/b", "t=abc==", "title=Wait...", "flag", ""),
]
SURROUNDINGS = ["{}", "Want to try? {} It is fun.", "({}).", "<{}>", "{}\nSam", "これ{}をどうぞ"]


def opened(client, address):
    """The deal and the rule that the page's script finds, if it finds a deal."""
    reply = client.get(address.replace("…", quote("…")), follow_redirects=True)
    found = reply.request.args
    if reply.status_code != 200 or "deal" not in found:
        return None
    return found["deal"], None if "learn" in reply.request.path else found.get("rule")


def pasted(player, text):
    reply = player.post("/read-deal", {"text": text})
    if reply.status_code == 400:
        return None
    return str(reply.json["deal"]).replace(" ", ""), reply.json["rule"]


def test_pasting_and_opening_agree(player):
    dice, outcomes = random.Random(1), []
    for _ in range(600):
        parameters = [dice.choice(DEALS), *dice.sample(OTHERS, dice.randrange(4))]
        dice.shuffle(parameters)
        address = f"{dice.choice(PAGES)}?{dice.choice(['&', '&amp;']).join(parameters)}"
        link = f"https://clock.example{address}"
        outcome = opened(player.client, address)
        outcomes.append(outcome)
        assert pasted(player, dice.choice(SURROUNDINGS).format(link)) == outcome, link
        at = dice.randrange(link.index("?") + 1, len(link))
        if outcome:
            assert pasted(player, f"{link[:at]}\r\n> {link[at:]}") in {outcome, None}, (link, at)
    assert 100 < outcomes.count(None) < 500


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("deal=617&rlue=full-practice", "bad_name"),
        ("deal=617&voice=maybe", "bad_way"),
        ("deal=617&read_clock=1&minutes=10", "bad_lesson"),
        *(
            (f"deal={shortened}", "link_broken")
            for shortened in ("2026122…", "2026122...", "2026122%E2%80%A6", "20…25", "617&ru…")
        ),
    ],
)
def test_opening_and_pasting_both_refuse_a_misspelt_or_shortened_link(player, query, code):
    assert player.client.get(f"/en/?{query}").status_code == 400
    assert problem(player.post("/read-deal", {"text": f"/en/?{query}"}))[:2] == (400, code)
