/** For contestants that bring no theme. */
export const PLAIN_STYLE = `
  .Row { display: flex; gap: 8px; align-items: center }
  .Card { border: 1px solid #ccc; border-radius: 8px; padding: 12px }
  .Column > *, .List > * { margin-block: 8px }
  label { display: block }`;

/** The least that a page must write to feed a renderer that only takes parsed messages. */
export const plumbing = (apply) => ({
  push: (text) =>
    apply(
      text
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ),
  listen: (port) => (port.onmessage = ({data}) => apply([data])),
  connect(url) {
    const source = new EventSource(url);
    source.onmessage = ({data}) => apply([JSON.parse(data)]);
    source.onerror = () => source.close();
  },
});

/** Drives an official message processor. `mount` draws a surface in a box, and may return how to take it down. */
export function drive(processor, host, mount) {
  const removers = new Map();
  processor.onSurfaceCreated((surface) => {
    const box = host.appendChild(document.createElement('div'));
    const unmount = mount(surface, box);
    removers.set(surface.id, () => {
      unmount?.();
      box.remove();
    });
  });
  processor.onSurfaceDeleted((id) => {
    removers.get(id)();
    removers.delete(id);
  });
  return plumbing((messages) => processor.processMessages(messages));
}
