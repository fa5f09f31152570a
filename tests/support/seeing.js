// Evaluated in the page: the part of seeing.py that needs the DOM.
([hiddenOnPurpose, smallestType]) => {
  const PRESSABLE = "button, a, input, textarea, [data-pile], svg.numeral, [role=button], #held";
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const scope = dialog ?? document.body;
  const scroller = dialog ?? document.documentElement;

  const isWanted = (element) => element.checkVisibility() && !element.closest(hiddenOnPurpose);
  const all = (selector) => [...scope.querySelectorAll(selector)].filter(isWanted);
  const boxOf = (element) => element.getBoundingClientRect();
  const isInside = (box, { left, top, right, bottom }) =>
    box.left > left - 1 && box.top > top - 1 && box.right < right + 1 && box.bottom < bottom + 1;

  function nameOf(element, text = element.textContent) {
    const { id, dataset } = element.closest("[id], [data-pile], [data-hour]") ?? scope;
    const owner = id ? `#${id}` : `pile ${dataset.pile ?? dataset.hour}`;
    return `"${text.trim().slice(0, 30)}" in ${owner}`;
  }

  /** A line's box is taller than its letters. */
  function linesOf(node, from = 0, to = node.length) {
    const range = document.createRange();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map(({ x, y, width, height }) => new DOMRect(x, y + 0.22 * height, width, 0.56 * height));
  }

  const texts = [scope, ...all("*")]
    .flatMap((element) => [...element.childNodes])
    .filter((node) => node instanceof Text && node.data.trim())
    .map((node) => ({
      kind: "text",
      element: node.parentElement,
      name: nameOf(node.parentElement, node.data),
      boxes: () => linesOf(node),
      node,
    }));
  const elements = (kind, selector) =>
    all(selector).map((element) => {
      const name = nameOf(element, element.ariaLabel ?? (element.textContent || kind));
      return { kind, element, name, boxes: () => [boxOf(element)] };
    });
  const unseen = new Set([
    ...texts,
    ...elements("pressable", PRESSABLE),
    ...elements("figure", ".crown, .qr path"),
    ...elements("hand", "[data-hand] path"),
  ]);

  const scrolls = scroller.scrollHeight > scroller.clientHeight + 1;
  const bars = all("*").filter((each) => scrolls && getComputedStyle(each).position === "sticky");
  for (const bar of bars) bar.toggleAttribute("data-sticks", true);

  /** The part of the window in which an element can show, clear of bars that stick over it. */
  function roomFor(element) {
    const room = dialog
      ? boxOf(dialog).toJSON()
      : new DOMRect(0, 0, innerWidth, innerHeight).toJSON();
    for (const bar of bars.filter((each) => !each.contains(element))) {
      const box = boxOf(bar);
      if (box.left >= boxOf(element).right) continue;
      if (getComputedStyle(bar).top === "auto") room.bottom = Math.min(room.bottom, box.top);
      else room.top = box.bottom;
    }
    return room;
  }

  function isClipped({ element, boxes }) {
    for (let parent = element; parent && parent !== scope; parent = parent.parentElement) {
      const { overflow, contain, clipPath } = getComputedStyle(parent);
      const clips = overflow !== "visible" || /strict|paint/.test(contain) || clipPath !== "none";
      const holds = clips || parent.matches("button, #message");
      if (holds && !boxes().every((box) => isInside(box, boxOf(parent)))) return true;
    }
    return false;
  }

  const breaksAWord = ({ node }) =>
    [...node.data.matchAll(/[A-Za-z]+/g)].some(
      ({ 0: word, index }) => linesOf(node, index, index + word.length).length > 1,
    );

  function isHit({ element, boxes }) {
    const [{ x, y, width, height }] = boxes();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  function paintedSize(element) {
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    return parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
  }

  /** A card's own print is as small as the card. */
  const isTooSmall = (element) =>
    paintedSize(element) < smallestType - 0.05 && !element.closest(".face, .cover");

  function faultOf(item) {
    if (!item.element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
      return "is invisible";
    if (item.kind === "pressable" && !isHit(item)) return "is not hit at its middle";
    if (item.kind === "text" && isClipped(item)) return "is cut off";
    if (item.kind === "text" && isTooSmall(item.element))
      return `is only ${paintedSize(item.element).toFixed(1)} px`;
    if (item.kind === "text" && breaksAWord(item)) return "has a broken word";
    return null;
  }

  /** By WCAG's measure, for which a disabled control has no minimum. */
  function leastContrast({ kind, element }) {
    const isLarge =
      paintedSize(element) >= (getComputedStyle(element).fontWeight >= 700 ? 18.66 : 24);
    return kind !== "text" || isLarge || element.closest("[aria-disabled=true]") ? 3 : 4.5;
  }

  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [sheet];
  const scrolledTo = scroller.scrollTop;
  scroller.scrollTop = 0;

  return {
    scope: dialog ? `#${dialog.id}` : "body",
    restyle: (rules) => sheet.replaceSync(rules),

    /** What has come wholly into view since the last call. */
    newlyInView() {
      const inView = [...unseen].filter(({ element, boxes }) => {
        const room = roomFor(element);
        return boxes().every((box) => isInside(box, room));
      });
      for (const item of inView) unseen.delete(item);
      return inView.map((item) => ({
        kind: item.kind,
        name: item.name,
        boxes: item.boxes().map(({ left, top, right, bottom }) => [left, top, right, bottom]),
        fault: faultOf(item),
        least_contrast: leastContrast(item),
      }));
    },

    scrollOn() {
      const before = scroller.scrollTop;
      scroller.scrollTop += 0.45 * scroller.clientHeight;
      return scroller.scrollTop > before;
    },

    finish() {
      scroller.scrollTop = scrolledTo;
      for (const bar of bars) bar.removeAttribute("data-sticks");
      const faults = [...unseen].map(({ name }) => `${name} is out of sight`);
      if (scroller.scrollWidth > scroller.clientWidth + 1) faults.push("It scrolls sideways");
      return faults;
    },
  };
};
