// Runs in the page before its own scripts, and notes what the benchmark asks for afterwards.

window.seen = { paints: [], tasks: [], shift: 0, playableAt: 0 };

// From the input's own timestamp to the end of the next frame's rendering.
for (const type of ["keydown", "pointerup"]) {
  addEventListener(
    type,
    (event) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => seen.paints.push(performance.now() - event.timeStamp);
        channel.port2.postMessage(null);
      }),
    { capture: true },
  );
}

new PerformanceObserver((list) => {
  seen.tasks.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });

// Shifts just after an input count too, though the usual score forgives them.
new PerformanceObserver((list) => {
  for (const shift of list.getEntries()) seen.shift += shift.value;
}).observe({ type: "layout-shift" });

new MutationObserver(() => {
  seen.playableAt ||= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-phase"] });
