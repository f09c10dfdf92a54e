/** Waits for a task of its own, so that the page gets a turn. Timers and animation frames would crawl in a hidden tab. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
