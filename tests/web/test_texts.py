import re
import shutil
from html.parser import HTMLParser

import pytest
import requests

from app import folders
from app.languages import LANGUAGES
from app.web.texts import catalogue, game_texts, lesson_texts
from tests.support.remote import Remote
from tools.releases import server_of
from tools.server import ROOT

JAPANESE = re.compile("[ぁ-ヿ一-龯]")
WORD = re.compile("[A-Za-z]{3,}")
# Names that Japanese also writes in Latin letters.
BORROWED = {
    "JavaScript",
    "Cookie",
    "English",
    "Esc",
    "Ctrl",
    "Enter",
    "Safari",
    "Chrome",
    "Firefox",
    "lan",
}


def texts(language):
    sections = catalogue(language).items()
    return {
        f"{section}.{name}": text for section, names in sections for name, text in names.items()
    }


def placeholders(text):
    """Returns a text's placeholders. English's "to {next}" counts as the others' "{hour}"."""
    return set(re.findall(r"\{\w+\}", re.sub(r"(?<!way )to \{next\}", "to {hour}", text)))


def english_words(text):
    return set(WORD.findall(re.sub(r"\{\w+\}", "", text))) - BORROWED


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_text_is_in_every_language_with_the_same_placeholders(language):
    def shared(every):
        """Leaves out the sections whose keys differ by language: digital times and readings."""
        own = ("lesson_figures.", "lesson_aloud.")
        return {key: text for key, text in every.items() if not key.startswith(own)}

    english = {
        key: text
        for key, text in shared(texts("en")).items()
        if key[:-4] not in texts("en") or not key.endswith("_one")
    }
    other = shared(texts(language))
    assert english.keys() <= other.keys() <= texts("en").keys()
    assert [key for key in english if placeholders(english[key]) != placeholders(other[key])] == []


def test_no_japanese_text_is_left_in_english():
    assert {key: text for key, text in texts("ja").items() if english_words(text)} == {}
    sentences = [key for key, text in texts("en").items() if len(text.split()) > 3]
    japanese = texts("ja")
    assert [key for key in sentences if not JAPANESE.search(japanese.get(key, "あ"))] == []


@pytest.mark.parametrize(
    "path", ["/ja/", "/ja/learn", "/ja/how-to-play", "/ja/?deal=x", "/ja/?rule=x", "/ja/x"]
)
def test_no_template_has_english_of_its_own(player, path):
    shown = []

    class Reader(HTMLParser):
        def handle_starttag(self, _tag, attributes):
            shown.extend(value for name, value in attributes if name in {"aria-label", "title"})

        def handle_data(self, data):
            shown.append(data)

    page = player.client.get(path).text
    Reader().feed(re.sub("<script.*?</script>", "", page, flags=re.DOTALL))
    assert JAPANESE.search("".join(shown))
    assert english_words(" ".join(shown)) == set()


@pytest.mark.parametrize("is_lesson", [False, True])
def test_every_text_that_a_script_names_reaches_its_page(is_lesson):
    scripts = (folders.STATIC / "js").rglob("*.js")
    own = [path for path in scripts if (path.parent.name == "lesson") == is_lesson]
    source = "".join(path.read_text("utf-8") for path in own)
    named = set(re.findall(rf'"((?:{"|".join(catalogue("en"))})\.(?!js")\w+)"', source))
    sent = (lesson_texts if is_lesson else game_texts)("en")
    assert len(named) > 10
    assert {
        key for key in named if key not in texts("en") or key.split(".")[0] not in sent
    } == set()


def test_the_japanese_lesson_is_all_in_kana():
    lesson = [text for key, text in texts("ja").items() if key.startswith("lesson")]
    assert len(lesson) > 100
    assert re.findall("[一-龯]", "".join(lesson)) == []


def test_every_notice_has_a_text():
    source = "".join(path.read_text("utf-8") for path in (folders.STATIC / "js").rglob("*.js"))
    notices = set(re.findall(r'(?:notices\.emit\(|failureMessage = )"(\w+)"', source))
    notices |= {
        f"{due}_{kind}" for due in ("reveal", "place", "restart") for kind in ("first", "elsewhere")
    }
    assert len(notices) > 7
    assert notices - catalogue("en")["message"].keys() == set()


def test_results_describe_cards_and_not_luck():
    shown = " ".join(
        text for key, text in texts("en").items() if not key.startswith(("guide.", "aim."))
    )
    assert re.findall(r"(?i)\b(?:luck\w*|fortun\w*|lose|lost|fail\w*|win|won|sorry)\b", shown) == []


def test_there_is_one_plain_word_for_complete_and_ordinary_kanji():
    assert re.findall(r"(?i)\bc[ao]mes? out\b", " ".join(texts("en").values())) == []
    assert (
        re.findall(r"piles? (?:is )?full|hours are complete", " ".join(texts("en").values())) == []
    )
    game = " ".join(text for key, text in texts("ja").items() if not key.startswith("lesson"))
    assert re.findall("わく|こわれ|だいじょうぶ|さがす|まちが", game) == []


def test_adding_one_file_adds_a_language(tmp_path):
    for folder in ("app", "static", "templates", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(folders.TEXTS / "en.toml", tmp_path / "app" / "texts" / "cy.toml")
    with server_of(str(tmp_path), tmp_path) as server:
        remote = Remote(server.url)
        assert remote.call("PATCH", "/player/settings", {"language": "cy"}).ok
        page = requests.get(server.url, cookies=remote.cookies, timeout=30)
    assert (page.url, '<html lang="cy">' in page.text) == (f"{server.url}/cy/", True)
