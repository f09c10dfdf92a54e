import 'a2ui-surface';
import {Session, type A2uiError, type AgentMessage, type AnyAgentMessage, type BasicComponent} from 'a2ui-surface/core';

const surfaceId = 'main';

export const older: BasicComponent<'v0.9'>[] = [
  {id: 'a', component: 'Text', text: {path: '/name'}, variant: 'h1', weight: 1},
  {id: 'a', component: 'Text', text: {call: 'formatNumber', args: {value: {path: '/n'}}, returnType: 'string'}},
  {id: 'a', component: 'List', children: {componentId: 'row', path: '/rows'}},
  {id: 'a', component: 'Icon', name: 'task_alt'},
  {id: 'a', component: 'Button', child: 'b', action: {event: {name: 'go', context: {n: {path: '/n'}}}}},
  {
    id: 'a',
    component: 'TextField',
    label: 'Mail',
    value: {path: '/mail'},
    checks: [{condition: {call: 'email', args: {value: {path: '/mail'}}}, message: 'Not an address'}],
  },
  // @ts-expect-error There is no such component.
  {id: 'a', component: 'Buton', child: 'b', action: {event: {name: 'go'}}},
  // @ts-expect-error A Text needs its text.
  {id: 'a', component: 'Text'},
  // @ts-expect-error A component needs an id.
  {component: 'Text', text: 'Hi'},
  // @ts-expect-error There is no such property.
  {id: 'a', component: 'Text', text: 'Hi', varient: 'h1'},
  // @ts-expect-error There is no such variant.
  {id: 'a', component: 'Text', text: 'Hi', variant: 'huge'},
  // @ts-expect-error That is 1.0's spelling.
  {id: 'a', component: 'Text', text: {'@path': '/name'}},
  // @ts-expect-error There is no such function.
  {id: 'a', component: 'Text', text: {call: 'shout', args: {value: 'a'}}},
  // @ts-expect-error An argument is missing.
  {id: 'a', component: 'Text', text: {call: 'formatCurrency', args: {value: 1}}},
  // @ts-expect-error An action needs its `event`.
  {id: 'a', component: 'Button', child: 'b', action: {name: 'go'}},
  // @ts-expect-error Children are ids.
  {id: 'a', component: 'Row', children: [{id: 'b'}]},
];

export const newer: BasicComponent<'1.0'>[] = [
  {id: 'a', component: 'Text', text: {'@call': '@index', args: {offset: 1}}, '@accessibility': {label: 'Row'}},
  {id: 'a', component: 'Text', text: {'@call': 'rate', catalogId: 'bank'}},
  {id: 'a', component: 'CheckBox', label: 'Yes', value: {'@path': '/a'}, '@checks': [{condition: {'@path': '/a'}}]},
  // @ts-expect-error That is v0.9's spelling.
  {id: 'a', component: 'Text', text: {path: '/name'}},
  // @ts-expect-error 1.0 has no heading variants.
  {id: 'a', component: 'Text', text: 'Hi', variant: 'h1'},
];

interface Booking {
  guests: number;
}
declare const booking: Booking;
declare const version: 'v0.9' | '1.0';

export const messages: AgentMessage[] = [
  {version: 'v0.9', createSurface: {surfaceId, theme: {primaryColor: '#123'}}},
  {version: 'v0.9', updateComponents: {surfaceId, components: older}},
  {version: '1.0', createSurface: {surfaceId, components: newer, dataModel: booking}},
  {version, updateDataModel: {surfaceId, path: '/bookings', value: [booking]}},
  {beginRendering: {surfaceId, root: 'root'}},
  // @ts-expect-error There is no such version.
  {version: 'v7', deleteSurface: {surfaceId}},
  // @ts-expect-error There is no such operation.
  {version: 'v0.9', removeSurface: {surfaceId}},
  // @ts-expect-error A message needs its surface.
  {version: 'v0.9', updateDataModel: {value: 1}},
  // @ts-expect-error There is no such component.
  {version: 'v0.9', updateComponents: {surfaceId, components: [{id: 'a', component: 'Buton'}]}},
  // @ts-expect-error Those are 1.0's components.
  {version: 'v0.9', updateComponents: {surfaceId, components: newer}},
];

// @ts-expect-error Only 1.0 was asked for.
export const narrow: AgentMessage<'1.0'> = {version: 'v0.9', deleteSurface: {surfaceId}};

export const loose: AnyAgentMessage[] = [
  ...messages,
  {version: 'v0.9', updateComponents: {surfaceId, components: [{id: 'a', component: 'Badge'}]}},
];

export const saved: AgentMessage[] = new Session().snapshot();

const element = document.querySelector('a2ui-surface')!;
for (const input of [messages, 'text', booking, JSON.parse('1') as unknown]) {
  element.push(input);
  new Session().push(input);
}

element.addEventListener('a2ui-error', ({detail}) => {
  if (detail.code === 'LOAD_FAILED') console.log(detail.line?.toFixed());
  // @ts-expect-error There is no such code.
  if (detail.code === 'VALIDATON_FAILED') console.log(detail.path);
});

// @ts-expect-error There is no such code.
export const error: A2uiError = {code: 'OOPS', message: ''};

declare module 'a2ui-surface/core' {
  interface ErrorCodes {
    MAP_FAILED: true;
  }
}
export const own: A2uiError = {code: 'MAP_FAILED', message: ''};
