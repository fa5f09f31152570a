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
    text.selectNodeContents(element.querySelector("#message > *") ?? element.lastChild ?? element);
    const [inner, outer] = [text.getBoundingClientRect(), element.getBoundingClientRect()];
    return inner.width > outer.width + 1 || inner.height > outer.height + 4;
  };
  const scale = (element) => element.getScreenCTM().a;
  const onPile = scale(document.querySelector(".stack"));
  const typeSize = (text, by) => parseFloat(getComputedStyle(text).fontSize) * (by || scale(text));
  // No capital or figure is taller than three quarters of its type size.
  const inkTop = (text) =>
    text.getScreenCTM().f + scale(text) * text.getAttribute("y") - 0.75 * typeSize(text);
  const buttons = all("main :is(button, .button)").filter(shown);
  const root = document.documentElement;
  return {
    font: parseFloat(getComputedStyle(root).fontSize),
    scrolls: root.scrollHeight > root.clientHeight + 1 || root.scrollWidth > root.clientWidth + 1,
    unreachable: buttons
      .filter(
        (each) =>
          box(each).left < 0 ||
          box(each).right > root.clientWidth ||
          box(each).bottom > root.scrollHeight - scrollY,
      )
      .map((each) => each.textContent),
    held_rank: all("#held .index").map(typeSize)[0],
    held_suit: all("#held .pip").map(scale)[0],
    pile_rank: typeSize(document.querySelector(".pile .index"), onPile),
    pile_suit:
      onPile * document.querySelector(".pile .pip").transform.baseVal.consolidate().matrix.a,
    mark_bottom: all("[data-target] .mark").map(box)[0]?.bottom,
    marked_rank_top: all("[data-target] :is(.index, .rank)").filter(shown).map(inkTop)[0],
    clock: box(document.querySelector("#rim")),
    piles: piles.map(box),
    missed: piles.filter((pile) => !pile.contains(hit(box(pile)))).length,
    held: all("#held .face").filter(shown).map(box),
    counts: all(".count").map((count) => typeSize(count)),
    buttons: Object.fromEntries(buttons.map((each) => [each.id || each.textContent, box(each)])),
    panels: all("#result, #message:not(:empty)").filter(shown).map(box),
    spilt: [...buttons, ...all("#line:not(.silent)")]
      .filter(spills)
      .map((each) => each.textContent),
  };
};
