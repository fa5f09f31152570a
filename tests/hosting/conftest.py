import pytest

from tests.support.desktop import virtual_display


@pytest.fixture
def display(monkeypatch):
    with virtual_display() as name:
        monkeypatch.setenv("DISPLAY", name)
        yield name
