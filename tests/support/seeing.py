"""The visual check that every screen must pass: can a player see, read and press everything?

Three screenshots are compared: the screen as it is, the screen without its foreground (the text, or
the clock's hands), and the foreground alone. Wherever the third shows foreground, the first two
must differ, or else something covers it. How much they differ is its contrast as painted.
"""

from base64 import b64decode
from io import BytesIO
from itertools import combinations
from pathlib import Path

from PIL import Image

_IN_PAGE = Path(__file__).with_suffix(".js").read_text()
# Waits for frames by using animations, which still run while a test has paused the page's timers.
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
# For each kind of foreground, _WITHOUT has the CSS that hides it, and _ALONE the CSS that paints it
# in black over _BLANK.
_WITHOUT = {
    "writing": "* { -webkit-text-fill-color: transparent !important }"
    f":is({_FIGURES}) {{ fill: none !important; stroke: none !important }}",
    "hands": f"{_HANDS} {{ opacity: 0 }}",
}
_ALONE = {
    "writing": "SCOPE, SCOPE * { -webkit-text-fill-color: black !important }"
    "SCOPE :is(text, .qr path) { fill: black !important }"
    "SCOPE .crown { stroke: black !important }",
    # The game's hands pass under the centre pile on purpose, so that area is left out.
    "hands": f"{_HANDS} {{ fill: black !important }}"
    "[data-pile=K] { background: white !important; box-shadow: 0 0 0 4px white !important }"
    # So are the lesson's pivot and its numerals, which lie over the hands.
    "#face [data-hour] text { fill: white !important; stroke: white !important; stroke-width: 5px }"
    "#face .pivot { fill: white !important; stroke: white !important; stroke-width: 3px }",
}


def faults_on(page, hidden_on_purpose=".unseen", smallest_type=12):
    """Lists what a player could not see, read or press, in the open dialog or else on the page."""
    page.evaluate(_PAINTED)
    checker, faults = page.evaluate_handle(_IN_PAGE, [hidden_on_purpose, smallest_type]), []
    while True:
        items = checker.evaluate("(checker) => checker.newlyInView()")
        faults += [f"{item['name']} {item['fault']}" for item in items if item["fault"]]
        shown = [item for item in items if not item["fault"]]
        faults += _collisions([item for item in shown if item["kind"] == "text"])
        faults += _painting_faults(page, checker, shown)
        if not checker.evaluate("(checker) => checker.scrollOn()"):
            return faults + checker.evaluate("(checker) => checker.finish()")


def overlap(a, b):
    """Whether two boxes overlap by more than a pixel. Each is (left, top, right, bottom)."""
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


def _painting_faults(page, checker, items):
    def picture(rules=""):
        checker.evaluate(
            "(checker, rules) => checker.restyle(rules.replaceAll('SCOPE', checker.scope))", rules
        )
        taken = camera.send("Page.captureScreenshot", {"optimizeForSpeed": True, "clip": window})[
            "data"
        ]
        return Image.open(BytesIO(b64decode(taken))).convert("RGB")

    by_kind = {
        "writing": [item for item in items if item["kind"] in {"text", "figure"}],
        "hands": [item for item in items if item["kind"] == "hand"],
    }
    if not any(by_kind.values()):
        return []
    camera, faults = page.context.new_cdp_session(page), []
    window = page.evaluate(_WINDOW)
    others = {
        kind: (picture(_WITHOUT[kind]), picture(_BLANK + _ALONE[kind]))
        for kind in by_kind
        if by_kind[kind]
    }
    # Take this last, so that it is repainted: a layer that has moved keeps its subpixel offset.
    screen = picture()
    for kind, pictures in others.items():
        for item in by_kind[kind]:
            if fault := _foreground_fault(item, (screen, *pictures), window["scale"]):
                faults.append(f"{item['name']} {fault}")
    camera.detach()
    return faults


def _foreground_fault(item, pictures, scale):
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
    # A letter's edge is blended with the background, so only its solid pixels are judged.
    solid = [(seen, ground) for seen, ground, alone in pixels if alone[1] <= darkest + 16]
    covered = sum(seen == ground for seen, ground in solid)
    if covered > max(2, 0.02 * len(solid)):
        return f"is {covered / len(solid):.0%} covered"
    contrasts = sorted(contrast(*pair) for pair in solid[:: len(solid) // 200 + 1])
    usual = contrasts[len(contrasts) // 2]
    return f"has a contrast of {usual:.1f}" if usual < item["least_contrast"] else None
