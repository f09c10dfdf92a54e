import type {Catalog} from '../../protocol/catalog.ts';
import type {CatalogSource} from '../../protocol/catalog-definition.ts';
import type {Definition} from '../../protocol/definition.ts';
import type {JsonObject} from '../../protocol/json.ts';
import type {AgentMessage} from '../../protocol/messages.ts';
import {BLANK} from '../catalogs.ts';
import {Mirror} from '../mirror.ts';
import {settle, type Setup} from '../options.ts';
import {grammarError} from './error.ts';
import {type Fragment, type Grammar, type Part, parseGrammar} from './grammar.ts';
import {type Choices, fieldsFor, programOf} from './layout.ts';
import {waitsOf, type Wait} from './placeholders.ts';

export interface GrammarOptions {
  /** Default `1.0`. */
  version?: '1.0' | 'v0.9';
  /** The catalog that the layouts use, by default the basic one. It must have a `Column`. */
  catalog?: CatalogSource | Catalog;
}

/** A screen before its text. */
export interface Layout {
  /** The valid messages that create its surface, and the components in them. */
  messages: AgentMessage[];
  components: JsonObject[];
  waits: Wait[];
}

/** The line of the grammar on which a line of the joined program stands. The program's first line is our own. */
const lineInGrammar = (fragments: Fragment[], programLine = 0): number | undefined =>
  fragments.flatMap(({code, line}) => code.split('\n').map((_, i) => line + i))[programLine - 2];

/** A grammar whose every layout is known to compile. */
export class ScreenGrammar {
  /** @internal */
  readonly grammar: Grammar;
  readonly version: '1.0' | 'v0.9';
  readonly #setup: Setup;

  constructor(markdown: string, {version = '1.0', catalog}: GrammarOptions = {}) {
    this.grammar = parseGrammar(markdown);
    this.version = version;
    this.#setup = settle({version, catalogs: catalog && [catalog]});
    const {kinds, parts, questions} = this.grammar;
    const rounds = Math.max(0, ...questions.map(({options}) => options.length));
    // Each part must stand alone, since any other may be left out, and must get on with the rest of its kind.
    for (const part of parts) {
      if (!RegExp(`(^|[\\s;])${part.name}\\s*=`).test(part.code)) {
        throw grammarError(part.line, `the layout must define the variable "${part.name}".`);
      }
      this.compile('check', [part], new Map());
    }
    for (const kind of kinds) {
      const all = kind.map(({part}) => part);
      for (let round = 0; round < rounds || !round; round++) {
        const choices: Choices = new Map();
        for (const question of questions) {
          const option = round % question.options.length;
          choices.set(question, question.each ? [option] : option);
        }
        this.compile('check', all, choices);
      }
    }
  }

  /** @internal */
  compile(surfaceId: string, parts: Part[], choices: Choices): Layout {
    const {format, context, schemas} = this.#setup;
    const fragments = programOf(this.grammar, parts, choices);
    const mirror = new Mirror(this.#setup);
    const messages: AgentMessage[] = [];
    const errors: {message: string; line?: number}[] = [];
    const reader = format.read(context, {
      message(written, firstComponent, origin) {
        const message = mirror.pass(written, firstComponent, origin);
        if (message) messages.push(message);
      },
      prose() {},
      error: ({message, line}, cause = message) => errors.push({message: cause, line}),
    });
    const program = fragments.map(({code}) => code).join('\n');
    reader.push(`<a2ui>surface(${JSON.stringify(surfaceId)})\n${program}\n</a2ui>`);
    reader.end();
    mirror.store.endTurn();
    const [error] = [...errors, ...mirror.takeErrors()];
    if (error) throw grammarError(lineInGrammar(fragments, error.line) ?? parts[0].line, error.message);
    const definitions = mirror.store.surfaces.get(surfaceId)?.definitions ?? new Map<string, Definition>();
    const fields = schemas[0].components?.[BLANK.component] ? fieldsFor(parts).map(({name}) => name) : [];
    return {
      messages,
      components: [...definitions.values()].map(({source}) => source),
      waits: waitsOf(definitions, fields),
    };
  }
}

/** Reads a grammar and compiles all its layouts once, so that a fault shows at start-up, with its line. */
export const loadGrammar = (markdown: string, options?: GrammarOptions): ScreenGrammar =>
  new ScreenGrammar(markdown, options);

const CACHED = 16;
const cache = new Map<string, ScreenGrammar>();

export function cachedGrammar(markdown: string): ScreenGrammar {
  if (!cache.has(markdown) && cache.size === CACHED) cache.clear();
  return cache.getOrInsertComputed(markdown, loadGrammar);
}
