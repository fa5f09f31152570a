// Runs in the page before its own scripts, and notes what the benchmark asks for afterwards.

window.seen = { paints: [], playableAt: 0 };

// From the key going down, or the finger lifting or moving, to the end of the frame that shows it.
let inputAt = 0;
for (const type of ["keydown", "pointerup", "pointermove"]) {
  const note = (event) => {
    inputAt = event.timeStamp;
  };
  addEventListener(type, note, { capture: true });
}

// A timer, not a message: after a touch, Chromium may hold a message back for another frame.
const painted = () => seen.paints.push(performance.now() - inputAt);
let hasMoved = false;
function awaitFrame() {
  requestAnimationFrame(() => {
    if (hasMoved) setTimeout(painted);
    hasMoved = false;
  });
}
// Some buttons act as the finger lifts, and others on their click.
for (const type of ["keydown", "pointerup", "click"]) addEventListener(type, awaitFrame, true);
// In the lesson, each move of a finger that is down moves a hand.
addEventListener("pointermove", ({ pointerType }) => {
  hasMoved = pointerType === "touch";
  awaitFrame();
});

new MutationObserver(() => {
  seen.playableAt ||= performance.now();
  hasMoved = true;
}).observe(document, { subtree: true, attributeFilter: ["data-step", "data-answered"] });
