// The part of the benchmark that runs in the page, the same for every contestant.
const host = document.querySelector('main');
const tasks = new MessageChannel();
const feed = new MessageChannel();
let job;
let renderer;

const nextTask = () =>
  new Promise((resolve) => {
    tasks.port1.onmessage = resolve;
    tasks.port2.postMessage(0);
  });

/** A task queued from an animation frame runs once that frame's style, layout and paint are done. */
const nextFrame = () => new Promise(requestAnimationFrame).then(nextTask);

const PACES = {
  frame: nextFrame,
  layout: () => nextTask().then(() => host.offsetHeight),
  task: nextTask,
};

/** Every node that is drawn, through shadow roots and slots. */
function drawn(node = host, nodes = []) {
  if (node.localName === 'style' || node.hidden) return nodes;
  nodes.push(node);
  const assigned = node.assignedNodes?.();
  for (const child of assigned?.length ? assigned : (node.shadowRoot ?? node).childNodes) drawn(child, nodes);
  return nodes;
}

async function settle() {
  await renderer.settled?.();
  await nextFrame();
  await nextFrame();
}

async function start() {
  const script = document.createElement('script');
  if (job.cold === 'module') script.type = 'module';
  if (job.cold === 'inline') document.head.append(Object.assign(script, {textContent: job.script}));
  else await new Promise((onload) => document.head.append(Object.assign(script, {src: '/script', onload})));
  renderer = globalThis.contestant(host);
}

globalThis.bench = {
  async prepare() {
    job = await (await fetch('/job')).json();
    if (job.cold) return;
    await start();
    for (const text of job.before) {
      renderer.push(text);
      await settle();
    }
    if (job.hidden) host.style.display = 'none';
    if (job.via === 'port') renderer.listen(feed.port2);
    if (job.via === 'keys')
      drawn()
        .find(({localName}) => localName === 'input')
        .focus();
    await settle();
  },

  async run() {
    if (job.cold) await start();
    if (job.via === 'sse') {
      renderer.connect('/events');
      await fetch('/sent');
    }
    for (const step of job.via === 'sse' ? [] : job.steps) {
      if (job.via === 'keys') document.execCommand('insertText', false, step);
      else if (job.via === 'port') for (const message of step) feed.port1.postMessage(message);
      else renderer.push(step);
      await renderer.settled?.();
      await PACES[job.pace]();
    }
    // Waiting costs no CPU time, and lets the last of what is in transit arrive.
    if (job.via === 'sse' || job.via === 'port') await new Promise((resolve) => setTimeout(resolve, 300));
    await settle();
  },

  /** What is wrong with the page, if anything. */
  check() {
    const nodes = drawn();
    const squeeze = (text) => text.replace(/\s/g, '');
    const text = squeeze(nodes.map((node) => (node instanceof Text ? node.data : '')).join(''));
    const shows = job.shows.map(squeeze);
    let at = 0;
    for (const piece of shows) {
      at = text.indexOf(piece, at);
      if (at < 0) return `"${piece}" is missing`;
      at += piece.length;
    }
    if (!shows.length) return text && `"${text.slice(0, 40)}" is left`;
    const copies = text.split(shows[0]).length - 1;
    if (copies > shows.join('').split(shows[0]).length - 1) return `"${shows[0]}" shows ${copies} times`;
    const bold = nodes.filter(({localName}) => localName === 'strong').length;
    return job.bold && bold !== job.bold && `${bold} of ${job.bold} bold phrases are drawn`;
  },
};
