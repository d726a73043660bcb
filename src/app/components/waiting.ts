export const pause = (time: number): Promise<unknown> => new Promise((done) => setTimeout(done, time));

/** None comes while the tab is hidden. */
export const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** A message, because nested timers are slowed to 4 ms each, and to a second in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}
