// Many charts are drawn over several frames, so that the page stays responsive.

/** Milliseconds of each frame that go to drawing. */
const BUDGET = 8;

const waiting = new Set<() => void>();

function drawWaiting(): void {
  const end = performance.now() + BUDGET;
  try {
    for (const draw of waiting) {
      waiting.delete(draw);
      draw();
      if (performance.now() > end) break;
    }
  } finally {
    if (waiting.size) requestAnimationFrame(drawWaiting);
  }
}

/** Calls `draw` once in a coming frame, however often it is asked for until then. */
export function drawSoon(draw: () => void): void {
  if (!waiting.size) requestAnimationFrame(drawWaiting);
  waiting.add(draw);
}
