"""Checks what the Orca screen reader says. No other test can detect that it stays silent."""

import pytest

from tests.support.desktop import Orca

pytestmark = pytest.mark.other_browsers


def test_each_move_and_the_result_are_heard(own_server, display, tmp_path_factory):
    # The folder's name is short because the length of a Unix socket's path is limited.
    with Orca(tmp_path_factory.mktemp("o"), display) as orca:
        orca.open(f"{own_server.url}/en/?deal=122874&rule=classic")
        orca.hears("Put each card on its hour")
        orca.press("space", "Press Reveal")
        for placed in ("one king", "two kings", "Three kings"):
            orca.press("space", "goes to the centre")
            orca.press("space", placed)
        orca.press("space", "The last king")
        orca.press("space", "An early stop: 48 cards left")
        orca.hears("The fourth king came before the clock was full.")
