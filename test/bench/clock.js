/** Starts timing the page of a DevTools session. The clock gives Chromium's metrics, as the main thread's CPU time in ms. */
export async function clockOf(session) {
  await session.send('Performance.enable', {timeDomain: 'threadTicks'});
  return async () => {
    const {metrics} = await session.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map((metric) => [metric.name, metric.value * 1000]));
  };
}
