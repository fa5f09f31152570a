// Runs in the page before the page's own scripts, and records timings for the benchmark to read.

window.seen = { paints: [], playableAt: 0 };

// A paint time runs from the input event (a key going down, or a finger lifting or moving) to the
// end of the frame that shows its result.
let inputAt = 0;
for (const type of ["keydown", "pointerup", "pointermove"]) {
  const note = (event) => {
    inputAt = event.timeStamp;
  };
  addEventListener(type, note, { capture: true });
}

// This is called from a timer, because after a touch Chromium may delay a message by a frame.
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
