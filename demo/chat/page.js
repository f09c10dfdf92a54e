const surface = document.querySelector('a2ui-surface');
const transcript = document.querySelector('.transcript');
const form = document.querySelector('form');

/** The agent's bubble for the present turn. */
let answer;

function write(bubble, text) {
  bubble.append(text);
  transcript.scrollTop = transcript.scrollHeight;
}

const addBubble = (className) => transcript.appendChild(Object.assign(document.createElement('p'), {className}));

surface.addEventListener('a2ui-prose', ({detail}) => write((answer ??= addBubble('agent')), detail.text));
surface.addEventListener('a2ui-status', ({detail}) => {
  if (detail.status === 'connecting') answer = undefined;
});

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const {text} = form.elements;
  write(addBubble('visitor'), text.value);
  surface.send(text.value);
  text.value = '';
});
