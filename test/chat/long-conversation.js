import {button, column, field, surface, text} from '../support/messages.js';

/** A card with a field and a primary button. */
export const card = (id, title = id) =>
  surface(
    [
      {id: 'root', component: 'Card', child: 'body'},
      column('body', ['title', 'name', 'book']),
      text('title', title),
      field('name', 'Name', '/name'),
      ...button('book', 'Book', {name: {path: '/name'}}, {variant: 'primary'}),
    ],
    {name: ''},
    'v0.9',
    id,
  );

/** What a chat over AG-UI saves after this many turns, each with a message, Markdown and a card. */
export function longConversation(turns) {
  const saved = {
    version: 1,
    surfaces: [],
    transcript: [],
    thread: {protocol: 'ag-ui', id: 't', messages: [], interrupts: []},
  };
  for (let turn = 1; turn <= turns; turn++) {
    const [question, answer] = [`Question ${turn}`, `**Answer** ${turn}\n\n- one\n- two`];
    saved.surfaces.push({id: `card-${turn}`, messages: card(`card-${turn}`)});
    saved.thread.messages.push(
      {id: `q${turn}`, role: 'user', content: question},
      {id: `a${turn}`, role: 'assistant', content: answer},
    );
    saved.transcript.push(
      {id: `q${turn}`, kind: 'message', text: question},
      {id: `a${turn}`, kind: 'prose', text: answer},
      {id: `c${turn}`, kind: 'card', surfaceId: `card-${turn}`, state: 'live'},
    );
  }
  return saved;
}
