// Evaluated in the page: the boxes of everything on the play screen, once it has been painted.
async () => {
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const allShown = (selector) => all(selector).filter(shown);
  const box = (element) => element.getBoundingClientRect().toJSON();
  const isOnTop = (element) => {
    const { x, y, width, height } = box(element);
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const textOf = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return range;
  };
  const spills = (element) => {
    const [inner, outer] = [box(textOf(element.lastChild)), box(element)];
    return inner.width > outer.width + 1 || inner.height > outer.height + typeSize(element) / 3;
  };
  const breaksAWord = ({ lastChild: text }) =>
    [...text.data.matchAll(/[A-Za-z]+/g)].some(({ 0: word, index }) => {
      const range = textOf(text);
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1;
    });
  const typeSize = (text) =>
    parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1);
  const largest = (sizes) => Math.max(0, ...sizes);
  // The path holds the suit of each corner, or of the one big pip. Each is as high as its first.
  const suitSize = (path) => {
    const first = path.cloneNode();
    first.setAttribute("d", `${path.getAttribute("d").split("Z")[0]}Z`);
    path.after(first);
    const { height } = box(first);
    first.remove();
    return height;
  };
  const buttons = allShown("main :is(button, .button)");
  const labelled = [...buttons, ...allShown("#message, #result-heading")].filter(
    (each) => each.lastChild instanceof Text,
  );
  const root = document.documentElement;
  return {
    font: parseFloat(getComputedStyle(root).fontSize),
    scrolls: root.scrollHeight > root.clientHeight + 1 || root.scrollWidth > root.clientWidth + 1,
    held_rank: largest(allShown("#held .index").map(typeSize)),
    held_suit: largest(allShown("#held .suit").map(suitSize)),
    pile_rank: largest(allShown(".pile :is(.index, .rank)").map(typeSize)),
    pile_suit: largest(allShown(".pile .suit").map(suitSize)),
    clock: box(document.querySelector("#rim")),
    piles: all("[data-pile]").map(box),
    numerals: all("[data-hour]").map(box),
    held: allShown("#held").map(box),
    counts: all(".count").map(typeSize),
    buttons: Object.fromEntries(buttons.map((each) => [each.id, box(each)])),
    type: Object.fromEntries(labelled.map((each) => [each.id, typeSize(each)])),
    words: [
      ...allShown("#message:not(:empty)").map(textOf),
      ...allShown("#result-heading"),
      ...allShown("#result-usual").map((each) => each.parentNode),
    ].map(box),
    score: allShown("#score :is(p:not(:has(b)), b, span)").map((each) => box(textOf(each))),
    covered: [...all("[data-pile], [data-hour]"), ...buttons]
      .filter((each) => !isOnTop(each))
      .map((each) => each.id || Object.values(each.dataset).join()),
    spilt: labelled.filter((each) => spills(each) || breaksAWord(each)).map((each) => each.id),
  };
};
