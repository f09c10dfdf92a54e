/** The chat's own words. A page replaces them, like all others, through `strings`. */
export const chatStrings = {
  conversation: 'Conversation',
  greeting: 'How can I help?',
  message: 'Message',
  placeholder: 'Write a message…',
  send: 'Send',
  stop: 'Stop',
  latest: 'Go to the latest message',
  you: 'You:',
  agent: 'Assistant:',
  reasoning: 'Reasoning',
  toolRunning: 'Using {tool}…',
  toolWaiting: 'Waiting to use {tool}',
  toolDone: 'Used {tool}',
  toolFailed: '{tool} did not finish',
  toolDeclined: 'Did not use {tool}',
  approved: 'Approved',
  declined: 'Declined',
  expired: 'This card is no longer kept.',
  notStored: 'This conversation is not being saved.',
};

export type ChatStrings = typeof chatStrings;
