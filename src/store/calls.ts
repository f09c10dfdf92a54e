import type {Codec} from '../protocol/codec.ts';
import {Fault, messageOf, quote, toError, type A2uiError, type ErrorCode} from '../protocol/errors.ts';
import type {Call} from '../protocol/expression.ts';
import {ExpressionReader} from '../protocol/expression-reader.ts';
import {clone, isObject, member, put, type Json, type JsonObject} from '../protocol/json.ts';
import type {RendererMessage} from '../protocol/messages.ts';
import {locate} from '../protocol/validation.ts';
import {Answers} from './answers.ts';
import {Evaluation, type Environment} from './evaluation.ts';
import {ROOT_SCOPE} from './scope.ts';
import {Surface, type SurfaceOwner} from './surface.ts';

/** What calls need of the store. */
interface CallsOwner extends SurfaceOwner {
  readonly surfaces: ReadonlyMap<string, Surface>;
  readonly environment: Environment;
  report(error: A2uiError, forAgent?: boolean): void;
  send(message: RendererMessage): Promise<void>;
}

/** Doubles the `@` of keys in data, so that the agent does not take them for bindings or calls. */
function escapeKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(escapeKeys);
  if (!isObject(value)) return value;
  const result: JsonObject = {};
  for (const key in value) put(result, key.replace(/^@/, '@@'), escapeKeys(value[key]));
  return result;
}

/** 1.0's function calls between the agent and the renderer, in both directions. */
export class Calls {
  readonly #store: CallsOwner;
  readonly #pending = new Map<string, {surface: Surface; end(problem?: string, value?: Json): void}>();
  /** Keeps ids apart from those of an earlier page load on the same conversation. */
  readonly #prefix = Math.random().toString(36).slice(2, 8);
  #count = 0;

  constructor(store: CallsOwner) {
    this.#store = store;
  }

  callAgent(surface: Surface, {name, catalogId}: Call, args: JsonObject): Promise<Json> {
    const functionCallId = `${this.#prefix}-${++this.#count}`;
    const {callTimeout} = surface.limits;
    return new Promise((resolve, reject) => {
      const end = (problem?: string, value: Json = null): void => {
        clearTimeout(timer);
        this.#pending.delete(functionCallId);
        if (problem === undefined) resolve(value);
        else reject(new Fault('EXPRESSION_ERROR', `The agent's function ${quote(name)} failed: ${problem}`));
      };
      const timer = setTimeout(end, callTimeout, `no answer came within the "callTimeout" limit of ${callTimeout}.`);
      this.#pending.set(functionCallId, {surface, end});
      const [sigil] = surface.dialect.sigils;
      const callFunction = {
        [`${sigil}call`]: name,
        catalogId: catalogId!,
        args: sigil ? escapeKeys(clone(args)) : clone(args),
      };
      this.#store
        .send({version: surface.version, callAgentFunction: {surfaceId: surface.id, functionCallId, callFunction}})
        .catch((thrown) => end(messageOf(thrown)));
    });
  }

  /** Takes an `agentFunctionResponse`. One that nothing waits for is ignored. */
  answer({functionCallId, value, error}: JsonObject): void {
    this.#pending.get(functionCallId as string)?.end(error ? JSON.stringify(error).slice(0, 500) : undefined, value);
  }

  /** Ends the calls of one surface, or of all. */
  cancel(surface?: Surface): void {
    for (const call of this.#pending.values()) if (!surface || call.surface === surface) call.end('it was cancelled.');
  }

  /** Runs a `callRendererFunction`, and answers it exactly once. */
  async serve(body: JsonObject, codec: Codec): Promise<void> {
    const store = this.#store;
    const {surfaceId, functionCallId} = body as {surfaceId?: string; functionCallId: string};
    let code: ErrorCode = 'INVALID_FUNCTION_CALL';
    let response;
    try {
      const surface = surfaceId === undefined ? new Surface(store, '', codec) : store.surfaces.get(surfaceId);
      if (!surface) throw new Error(`There is no surface ${quote(surfaceId!)}.`);
      const catalogId = member(body.callFunction, 'catalogId');
      if (typeof catalogId !== 'string') throw new Error('callFunction needs a "catalogId".');
      const reader = new ExpressionReader({...surface.dialect, catalogId}, 'agent', false);
      const call = reader.call('callFunction', body.callFunction);
      reader.refuseUnknown();
      code = 'EXECUTION_ERROR';
      const evaluation = Object.assign(new Evaluation(surface, ROOT_SCOPE, store.environment), {
        caller: 'agent',
        answers: new Answers(),
      });
      response = {value: clone(((await evaluation.settle(call)) as Json | undefined) ?? null)};
    } catch (thrown) {
      const {message} = toError(thrown instanceof Fault ? locate(thrown, 'callRendererFunction') : thrown, code);
      response = {error: {code, message}};
      store.report({code, message, ...(surfaceId && {surfaceId})}, false);
    }
    // A renderer with no way to the agent has nobody to answer.
    await store.send({version: codec.version, rendererFunctionResponse: {functionCallId, ...response}}).catch(() => {});
  }
}
