"""The one check that any screen must pass. It judges by pictures, as a player does.

Three pictures are compared: the screen, the screen without its ink, and the ink alone. Where the
third has ink, the first two must differ, or something covers it. How much they differ is its
contrast as painted.
"""

from base64 import b64decode
from io import BytesIO
from itertools import combinations
from pathlib import Path

from PIL import Image

_IN_PAGE = Path(__file__).with_suffix(".js").read_text()
# By animations, which go on while a test holds the page's clock still.
_PAINTED = """async () => {
  for (let frame = 0; frame < 3; frame++) await document.head.animate([], 1).finished;
}"""
_WINDOW = """() => (
  { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight, scale: devicePixelRatio })"""
_FIGURES = "text, .crown, .qr path"
_HANDS = "[data-hand] path"
_BLANK = """
  *, ::before, ::after, ::backdrop {
    background: none !important; border-color: transparent !important; outline: none !important;
    box-shadow: none !important; filter: none !important; caret-color: transparent !important;
    fill: none !important; stroke: none !important; -webkit-text-fill-color: transparent !important;
  }
  [data-sticks] { background: white !important }
  html { background: white !important; color-scheme: only light !important }
  input, use, img { opacity: 0 !important }
"""
# For each kind of ink: the rules that take it away, and those that leave it alone, in black.
_WITHOUT = {
    "writing": "* { -webkit-text-fill-color: transparent !important }"
    f":is({_FIGURES}) {{ fill: none !important; stroke: none !important }}",
    "hands": f"{_HANDS} {{ opacity: 0 }}",
}
_ALONE = {
    "writing": "SCOPE, SCOPE * { -webkit-text-fill-color: black !important }"
    "SCOPE :is(text, .qr path) { fill: black !important }"
    "SCOPE .crown { stroke: black !important }",
    # The game's hands turn on an arbor under the centre pile.
    "hands": f"{_HANDS} {{ fill: black !important }}"
    "[data-pile=K] { background: white !important; box-shadow: 0 0 0 4px white !important }"
    # The lesson's turn on a brass pivot.
    # Its numerals lie over the long hand.
    "#face [data-hour] text { fill: white !important; stroke: white !important; stroke-width: 5px }"
    "#face .pivot { fill: white !important; stroke: white !important; stroke-width: 3px }",
}


def faults_on(page, hidden_on_purpose=".unseen", smallest_type=12):
    """All that a player could not see, read or press, in the open dialog or else on the page."""
    page.evaluate(_PAINTED)
    eye, faults = page.evaluate_handle(_IN_PAGE, [hidden_on_purpose, smallest_type]), []
    while True:
        items = eye.evaluate("(eye) => eye.look()")
        faults += [f"{item['name']} {item['fault']}" for item in items if item["fault"]]
        shown = [item for item in items if not item["fault"]]
        faults += _collisions([item for item in shown if item["kind"] == "text"])
        faults += _painting_faults(page, eye, shown)
        if not eye.evaluate("(eye) => eye.scrollOn()"):
            return faults + eye.evaluate("(eye) => eye.finish()")


def overlap(a, b):
    """Each box is its left, top, right and bottom."""
    return min(a[2], b[2]) > max(a[0], b[0]) + 1 and min(a[3], b[3]) > max(a[1], b[1]) + 1


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def luminance(colour):
    shares = [channel / 255 for channel in colour]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _collisions(texts):
    return [
        f"{one['name']} runs into {other['name']}"
        for one, other in combinations(texts, 2)
        if any(overlap(a, b) for a in one["boxes"] for b in other["boxes"])
    ]


def _painting_faults(page, eye, items):
    def picture(rules=""):
        eye.evaluate("(eye, rules) => eye.restyle(rules.replaceAll('SCOPE', eye.scope))", rules)
        taken = camera.send("Page.captureScreenshot", {"optimizeForSpeed": True, "clip": window})[
            "data"
        ]
        return Image.open(BytesIO(b64decode(taken))).convert("RGB")

    inks = {
        "writing": [item for item in items if item["kind"] in {"text", "figure"}],
        "hands": [item for item in items if item["kind"] == "hand"],
    }
    if not any(inks.values()):
        return []
    camera, faults = page.context.new_cdp_session(page), []
    window = page.evaluate(_WINDOW)
    others = {
        ink: (picture(_WITHOUT[ink]), picture(_BLANK + _ALONE[ink])) for ink in inks if inks[ink]
    }
    # Last, and so freshly painted: a layer that has moved keeps its old fraction of a pixel.
    screen = picture()
    for ink, pictures in others.items():
        for item in inks[ink]:
            if fault := _ink_fault(item, (screen, *pictures), window["scale"]):
                faults.append(f"{item['name']} {fault}")
    camera.detach()
    return faults


def _ink_fault(item, pictures, scale):
    pixels = []
    for box in item["boxes"]:
        # A box may overhang the window by a fraction of a pixel, which would crop as black.
        limits = pictures[0].size * 2
        edges = [
            min(max(round(scale * edge), 0), most) for edge, most in zip(box, limits, strict=True)
        ]
        crops = (each.crop(edges) for each in pictures)
        pixels += zip(*(crop.get_flattened_data() for crop in crops), strict=True)
    darkest = min((alone[1] for _, _, alone in pixels), default=255)
    if darkest > 200:
        return "is not painted"
    # The edge of a letter is part ground, so only its middle is judged.
    solid = [(seen, ground) for seen, ground, alone in pixels if alone[1] <= darkest + 16]
    covered = sum(seen == ground for seen, ground in solid)
    if covered > max(2, 0.02 * len(solid)):
        return f"is {covered / len(solid):.0%} covered"
    contrasts = sorted(contrast(*pair) for pair in solid[:: len(solid) // 200 + 1])
    usual = contrasts[len(contrasts) // 2]
    return f"has a contrast of {usual:.1f}" if usual < item["least_contrast"] else None
