// A connection with no page around it.
import {defaultLimits} from '../../src/protocol/limits.ts';
import {connect} from '../../src/transport/index.ts';

/** `heard` has what the receiver was given, and `heard.held` the memory that it was asked to count. */
export function connected(t, options, {limits, thread, catalogs = [{catalogId: 'test', components: {}}]} = {}) {
  const heard = {messages: [], prose: '', reasoning: '', errors: [], ends: [], tools: [], interrupts: [], held: 0};
  const nothing = () => {};
  const receiver = {
    limits: {...defaultLimits, ...limits},
    get applied() {
      return heard.messages.length;
    },
    channel: () => ({push: (input) => heard.messages.push(input), end: nothing}),
    prose: (text) => (heard.prose += text),
    reasoning: (text) => (heard.reasoning += text),
    error: (error) => heard.errors.push(error),
    turnEnded: (turn, {outcome, fault}) => heard.ends.push(fault?.kind ?? outcome),
    toolActivity: ({name, state}) => heard.tools.push(`${name} ${state}`),
    interrupted: (interrupts) => (heard.interrupts = interrupts),
    hold: (bytes) => (heard.held += bytes),
    muted: (what, work) => work(),
    catalogs: () => catalogs,
    capabilities: () => ({}),
    dataEcho: () => ({}),
    ...Object.fromEntries(['endTurn', 'resumed', 'status', 'progress', 'turnStarted'].map((name) => [name, nothing])),
  };
  const connection = connect({fetch, element: {baseURI: options.src}, ...options}, receiver, thread);
  connection.start();
  t.after(() => connection.dispose());
  return {connection, heard};
}
