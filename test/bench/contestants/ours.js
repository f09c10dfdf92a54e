// Runs after dist/a2ui-surface.js, with every default.
globalThis.contestant = (host) => {
  const element = host.appendChild(document.createElement('a2ui-surface'));
  element.addEventListener('a2ui-error', ({detail}) => reportError(new Error(detail.message)));
  return {
    push: (text) => element.push(text),
    settled: () => element.updateComplete,
    listen: (port) => (element.source = port),
    connect: (url) => element.setAttribute('src', url),
  };
};
