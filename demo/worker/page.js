// The demo's CSP asks for Trusted Types, and the URL of a worker is one of their sinks.
const rules = {createScriptURL: () => 'agent.js'};
const policy = globalThis.trustedTypes?.createPolicy('worker', rules) ?? rules;
const worker = new Worker(policy.createScriptURL(''));

const {port1, port2} = new MessageChannel();
worker.postMessage('connect', [port2]);
document.querySelector('a2ui-surface').source = port1;
