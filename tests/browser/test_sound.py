"""The table's sounds, as they are rendered, and the setting that turns them on."""

from playwright.sync_api import expect

# Counts the bursts of noise that the cards' sounds are made of.
WATCH_AUDIO = """
  window.bursts = 0;
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...times) {
    window.bursts++;
    window.audio = this.context;
    start.apply(this, times);
  };
"""
# Renders each "take", which is a list of the names of sounds that begin together.
RENDER = """async (takes) => {
  const main = document.querySelector("[type=module]").src;
  const { SOUNDS } = await import(new URL("sound.js", main));
  // The sounds vary at random, so seed them to give the same levels in every run.
  let seed = 617;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  async function render(names) {
    const context = new OfflineAudioContext(1, 9 * 22050, 22050);
    const ends = names.map((name) => SOUNDS[name](context.destination, 0));
    const levels = (await context.startRendering()).getChannelData(0).map(Math.abs);
    const peak = levels.reduce((most, level) => Math.max(most, level));
    const overrun = levels.findLastIndex((level) => level > 0.001) / 22050 - Math.max(...ends);
    return { name: names.join(), peak, overrun };
  }
  return Promise.all((takes ?? Object.keys(SOUNDS).map((name) => [name])).map(render));
}"""


def until_audio_is(table, state):
    table.page.wait_for_function("(state) => window.audio?.state === state", arg=state)


def until_a_move_is_heard(table):
    """Reveals and undoes until the sounds have arrived, and returns the number of bursts."""
    return table.until(lambda: table.press("Space", "z").page.evaluate("() => bursts"))


def test_no_sound_clips_or_is_silent_or_runs_past_its_stated_end(table):
    alone = table.visit().page.evaluate(RENDER, None)
    assert {"deal", "reveal", "place", "group", "complete"} <= {take["name"] for take in alone}
    together = [["place", "complete"], ["place", "king", "reveal", "last_king"], ["deal", "reveal"]]
    for take in alone + table.page.evaluate(RENDER, together):
        assert 0.02 < take["peak"] < 0.9, take
        assert take["overrun"] <= 0, take


def test_no_two_cards_sound_alike(table):
    takes = table.visit().page.evaluate(RENDER, [["reveal"], ["place"]] * 3)
    assert len({take["peak"] for take in takes}) == 6


def test_sound_is_fetched_when_turned_on_and_audio_is_suspended_between_sounds(table):
    fetched = []
    table.page.add_init_script(WATCH_AUDIO)
    table.page.on("request", lambda request: "sound.js" in request.url and fetched.append(request))
    table.play(12, steps=4).until_stocked()
    assert (fetched, table.page.evaluate("() => bursts")) == ([], 0)
    table.button("Sound").click()
    table.page.wait_for_function("() => bursts > 0")
    expect(table.dialog("settings").get_by_label("Sound")).to_be_checked()
    before = until_a_move_is_heard(table.reload().space())
    # A reveal is two bursts, and so is a placement.
    assert table.space(2).page.evaluate("() => bursts") == before + 4
    table.page.wait_for_function("() => audio.currentTime > 0")
    until_audio_is(table, "suspended")


def test_turning_the_sound_off_stops_the_chimes(table):
    table.page.add_init_script(WATCH_AUDIO)
    until_a_move_is_heard(table.choose(sound=True).play(12, steps=0))
    until_audio_is(table.finish(), "running")
    stopped_at = table.button("Sound").evaluate("(button) => (button.click(), audio.currentTime)")
    until_audio_is(table, "suspended")
    assert table.page.evaluate("() => audio.currentTime") < stopped_at + 1


def test_moves_made_while_the_sounds_are_loading_do_not_all_sound_at_once(table):
    held = []
    table.page.add_init_script(WATCH_AUDIO)
    table.page.route("**/sound.js", lambda route: held.append(route))
    table.choose(sound=True).play(12, steps=10).until(lambda: held)
    held[0].continue_()
    # Only the last reveal and its undo can have been heard.
    assert until_a_move_is_heard(table) <= 3


def test_a_sound_that_could_not_be_fetched_is_asked_for_again(table):
    table.page.add_init_script(WATCH_AUDIO)
    table.page.route("**/sound.js", lambda route: route.abort())
    assert until_a_move_is_heard(table.choose(sound=True).play(12, steps=0))
