// Evaluated in the page. Returns the sizes and positions of the play screen's parts after a paint.
async () => {
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
    );
  const box = (element) => element.getBoundingClientRect().toJSON();
  const typeSize = (text) =>
    parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1);
  // One path holds the suit symbols of both corners, so measure only its first shape.
  const suitSize = (path) => {
    const first = path.cloneNode();
    first.setAttribute("d", `${path.getAttribute("d").split("Z")[0]}Z`);
    path.after(first);
    const { height } = box(first);
    first.remove();
    return height;
  };
  const largest = (selector, sizeOf) => Math.max(0, ...shown(selector).map(sizeOf));
  const byId = (selector, what) =>
    Object.fromEntries(shown(selector).map((each) => [each.id, what(each)]));
  const root = document.documentElement;
  return {
    font: parseFloat(getComputedStyle(root).fontSize),
    scrolls: root.scrollHeight > root.clientHeight + 1,
    held_rank: largest("#held .index", typeSize),
    held_suit: largest("#held .suit", suitSize),
    pile_rank: largest(".pile :is(.index, .rank)", typeSize),
    pile_suit: largest(".pile .suit", suitSize),
    count: largest(".count", typeSize),
    numeral: largest(".numeral text", typeSize),
    clock: box(document.querySelector("#rim")),
    piles: shown("[data-pile]").map(box),
    numerals: shown("[data-hour]").map(box),
    held: shown("#held").map(box),
    buttons: byId("main :is(button, .button)", box),
    type: byId("main :is(button, .button):not(#sound), #message, #result-heading", typeSize),
  };
};
