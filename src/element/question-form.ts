// A question of the agent's as a form: Approve and Decline, with a field for each member of a flat response schema.
import {keyed} from 'lit/directives/keyed.js';
import {html, nothing, type TemplateResult} from 'lit/html.js';
import {isObject, type Json, type JsonObject} from '../protocol/json.ts';
import type {Interrupt, InterruptAnswer} from '../transport/turn.ts';
import type {Strings} from '../view/strings.ts';
import css from './question-form.css';
import {questionTitle} from './question-title.ts';

interface Field {
  /** Absent if the whole answer is this one value. */
  name?: string;
  schema: JsonObject;
  required: boolean;
}

/** The member that the two buttons give. */
const VERDICT = 'approved';
const SIMPLE_TYPES = new Set<Json>(['string', 'number', 'integer', 'boolean']);
const INPUT_TYPES = new Map<Json, string>([
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
]);
/** Bounds on what one question draws. */
const MOST_ITEMS = 200;
const LONGEST_TEXT = 4000;

export const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(css);

const asText = (value: Json | undefined): string => {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
};
const typeOf = ({type}: JsonObject): Json => (Array.isArray(type) ? type.find((name) => name !== 'null')! : type);

/** The values to choose from, each with its label. */
function choicesOf({enum: values, oneOf, anyOf}: JsonObject): [value: Json, label: Json][] | undefined {
  if (Array.isArray(values)) return values.map((value) => [value, value]);
  const options = oneOf ?? anyOf;
  if (!Array.isArray(options) || !options.every((option) => isObject(option) && 'const' in option)) return undefined;
  return (options as JsonObject[]).map((option) => [option.const, option.title ?? option.const]);
}

const isSimple = (schema: JsonObject): boolean => SIMPLE_TYPES.has(typeOf(schema)) || Boolean(choicesOf(schema));

/** Every field that can be drawn, and whether those are all that an answer needs. */
function fieldsOf(schema: JsonObject = {}): {fields: Field[]; complete: boolean} {
  if (typeOf(schema) === 'boolean') return {fields: [], complete: true};
  if (isSimple(schema)) return {fields: [{schema, required: true}], complete: true};
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(isObject(schema.properties) ? schema.properties : {})
    .slice(0, MOST_ITEMS)
    .flatMap(([name, member]) =>
      name !== VERDICT && isObject(member) && isSimple(member)
        ? {name, schema: member, required: required.includes(name)}
        : [],
    );
  const complete = required.every((needed) => needed === VERDICT || fields.some(({name}) => name === needed));
  return {fields, complete: complete && typeOf(schema) !== 'array'};
}

function control({schema, required}: Field, readonly: boolean): TemplateResult {
  const type = typeOf(schema);
  const choices = choicesOf(schema)?.slice(0, MOST_ITEMS);
  if (choices) {
    const options = choices.map(
      ([value, label], index) =>
        html`<option value=${index} ?selected=${value === schema.default}>${asText(label)}</option>`,
    );
    return html`<select class="a2ui-input" ?required=${required} ?disabled=${readonly}><option></option>${options}</select>`;
  }
  if (type === 'boolean')
    return html`<input type="checkbox" ?checked=${schema.default === true} ?disabled=${readonly}>`;
  // The schema's `pattern` is left to the agent: a browser's own matcher can take for ever.
  return html`<input class="a2ui-input" dir="auto" autocomplete="off" ?required=${required} ?readonly=${readonly}
    type=${type === 'string' ? (INPUT_TYPES.get(schema.format) ?? 'text') : 'number'}
    step=${type === 'number' ? 'any' : nothing} value=${asText(schema.default ?? '')}
    min=${schema.minimum ?? nothing} max=${schema.maximum ?? nothing}
    minlength=${schema.minLength ?? nothing} maxlength=${schema.maxLength ?? nothing}>`;
}

function labelled(field: Field, strings: Strings, readonly: boolean): TemplateResult {
  const {title, description} = field.schema;
  const label = html`<span class="a2ui-label">${asText(title ?? field.name ?? strings.field)}</span>`;
  const input = control(field, readonly);
  const parts = typeOf(field.schema) === 'boolean' ? [input, label] : [label, input];
  return html`<label>${parts}${description ? html`<small>${asText(description)}</small>` : nothing}</label>`;
}

/** Undefined for a field that was left empty. */
function valueOf({schema}: Field, input: HTMLInputElement | HTMLSelectElement): Json | undefined {
  if (input instanceof HTMLInputElement && input.type === 'checkbox') return input.checked;
  if (input.value === '') return undefined;
  const choices = choicesOf(schema);
  if (choices) return choices[Number(input.value)][0];
  return typeOf(schema) === 'string' ? input.value : Number(input.value);
}

/** The arguments of the call that is to be approved. */
function details(input: Json | undefined): unknown {
  const rows = isObject(input) ? Object.entries(input) : [];
  if (!rows.length) return nothing;
  const shown = rows.length > MOST_ITEMS ? [...rows.slice(0, MOST_ITEMS), ['…', '']] : rows;
  return html`<dl>${shown.map(([name, value]) => html`<dt>${asText(name)}</dt><dd><bdi>${asText(value)}</bdi></dd>`)}</dl>`;
}

/** The second half of a double click would land on the next question, which the visitor has not read. */
const ignoreRepeats = {
  capture: true,
  handleEvent(event: MouseEvent): void {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
};

export function questionForm(
  interrupt: Interrupt,
  strings: Strings,
  readonly: boolean,
  answer: (answer: InterruptAnswer) => void,
): unknown {
  const {id: interruptId, input, responseSchema: schema} = interrupt;
  const {fields, complete} = fieldsOf(schema);
  const asksYesOrNo = schema !== undefined && typeOf(schema) === 'boolean';
  const hasVerdict = !isObject(schema?.properties) ? !fields.length : VERDICT in schema.properties;

  function approve(event: SubmitEvent): void {
    event.preventDefault();
    const inputs = (event.target as HTMLFormElement).querySelectorAll<HTMLInputElement>('input, select');
    const values = fields.map((field, index) => [field.name, valueOf(field, inputs[index])] as const);
    const members = Object.fromEntries(values.filter(([, value]) => value !== undefined));
    if (asksYesOrNo) answer({interruptId, payload: true});
    else if (fields.length && fields[0].name === undefined) answer({interruptId, payload: values[0][1]});
    else answer({interruptId, payload: {...members, ...(hasVerdict && {[VERDICT]: true})}});
  }

  function decline(): void {
    if (asksYesOrNo) answer({interruptId, payload: false});
    else answer(hasVerdict ? {interruptId, payload: {[VERDICT]: false}} : {interruptId, status: 'cancelled'});
  }

  const title = questionTitle(interrupt, strings);
  return keyed(
    interruptId,
    html`<form class="a2ui-question" part="question" tabindex="-1" aria-label=${title} @submit=${approve}>
      <p dir="auto">${title}</p>
      ${details(input)}
      ${fields.map((field) => labelled(field, strings, readonly))}
      ${complete ? nothing : html`<small>${strings.unavailable}</small>`}
      <div @click=${ignoreRepeats}>
        <button class="a2ui-control primary" ?disabled=${readonly || !complete}>${strings.approve}</button>
        <button class="a2ui-control" type="button" ?disabled=${readonly} @click=${decline}>${strings.decline}</button>
      </div>
    </form>`,
  );
}
