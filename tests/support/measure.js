// Evaluated in the page: the boxes of everything on the play screen, once it has been painted.
async () => {
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect().toJSON();
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const piles = all("[data-pile]");
  const hit = ({ x, y, width, height }) => document.elementFromPoint(x + width / 2, y + height / 2);
  const spills = (element) => {
    const text = document.createRange();
    text.selectNodeContents(element.lastChild ?? element);
    const [inner, outer] = [text.getBoundingClientRect(), element.getBoundingClientRect()];
    return inner.width > outer.width + 1 || inner.height > outer.height + 4;
  };
  const root = document.documentElement;
  return {
    scrolls: [root, ...all("#result")].some(
      (each) =>
        each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1,
    ),
    clock: box(document.querySelector("#rim")),
    piles: piles.map(box),
    missed: piles.filter((pile) => !pile.contains(hit(box(pile)))).length,
    held: all("#held .face").filter(shown).map(box),
    counts: all(".count").map(
      (count) => parseFloat(getComputedStyle(count).fontSize) * count.getScreenCTM().a,
    ),
    buttons: Object.fromEntries(
      all("main button")
        .filter(shown)
        .map((each) => [each.id || each.textContent, box(each)]),
    ),
    panels: all("#result, #message:not(:empty)").filter(shown).map(box),
    spilt: all("main button, #message")
      .filter(shown)
      .filter(spills)
      .map((each) => each.textContent),
  };
};
