"""The events that a screen reader or a switch sends when it activates an element."""

_SEND = """(target, pointer) => {
  const event = { bubbles: true, cancelable: true, clientX: 0, clientY: 0, ...pointer };
  for (const type of pointer ? ["pointerdown", "mousedown", "pointerup", "mouseup"] : []) {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    target.dispatchEvent(new Kind(type, event));
  }
  target.dispatchEvent(new MouseEvent("click", { ...event, detail: pointer ? 1 : 0 }));
}"""

POINTERS = {
    "Chromium's": {"pointerType": "mouse", "pointerId": 1, "width": 1, "height": 1},
    "one of no size, elsewhere": {"pointerId": 7, "width": 0, "height": 0, "clientY": 200},
    "none": None,
}


def activate(element, pointer=POINTERS["Chromium's"]):
    element.evaluate(_SEND, pointer)
