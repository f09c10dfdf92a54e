// The page's functions that the agent may call.
import {quote} from '../../protocol/errors.ts';
import {clone, type Json} from '../../protocol/json.ts';
import {OnDemand} from '../../protocol/on-demand.ts';
import {inTime, reason} from '../http.ts';
import {agentFault, type PageTool} from '../turn.ts';
import type {Run} from './run.ts';

/** How many requests one turn may take. It ends an agent that calls tools for ever. */
const MOST_ROUNDS = 20;

const validator = new OnDemand("The validator of tools' arguments", () => import('@cfworker/json-schema'));

interface StandardSchema {
  '~standard'?: {
    jsonSchema?: {input(options: {target: string}): object};
    validate?(value: unknown): StandardResult | Promise<StandardResult>;
  };
}

interface StandardResult {
  value?: unknown;
  issues?: {message: string; path?: (PropertyKey | {key: PropertyKey})[]}[];
}

export interface ToolDeclaration {
  name: string;
  description: string;
  parameters: object;
}

export type ToolResult = {output: Json; error?: undefined} | {error: string};

function schemaOf({parameters = {type: 'object', properties: {}}}: PageTool): object {
  const standard = (parameters as StandardSchema)['~standard'];
  if (!standard) return parameters;
  if (!standard.jsonSchema) throw new Error("A tool's parameters give no JSON Schema. Use a Standard JSON Schema.");
  return standard.jsonSchema.input({target: 'draft-07'});
}

export const declareTools = ({options}: Run): ToolDeclaration[] =>
  Object.entries(options.tools ?? {}).map(([name, tool]) => ({
    name,
    description: tool.description ?? '',
    parameters: schemaOf(tool),
  }));

export const pageTool = ({options: {tools = {}}}: Run, name: string): PageTool | undefined =>
  tools && Object.hasOwn(tools, name) ? tools[name] : undefined;

/** The arguments as the tool takes them. It throws if they are not valid. */
async function validate(tool: PageTool, input: unknown): Promise<unknown> {
  const refuse = (causes: string[]) => new Error(`The arguments are not valid. ${causes.slice(0, 10).join(' ')}`);
  if (input === undefined) throw refuse(['They are not JSON.']);
  const standard = (tool.parameters as StandardSchema | undefined)?.['~standard'];
  if (standard?.validate) {
    const {value, issues} = await standard.validate(input);
    if (!issues) return value;
    throw refuse(
      Array.from(issues, ({message, path = []}) => {
        const keys = Array.from(path, (step) => String(typeof step === 'object' ? step.key : step));
        return `/${keys.join('/')}: ${message}`;
      }),
    );
  }
  const {Validator} = await validator.load();
  const {valid, errors} = new Validator(clone(schemaOf(tool)), '2020-12').validate(input);
  if (valid) return input;
  throw refuse(errors.map(({instanceLocation, error}) => `/${instanceLocation.slice(2)}: ${error}`));
}

/** Whatever goes wrong is the tool's result, so that the model can try again. */
export async function callTool(run: Run, id: string, name: string, input: unknown): Promise<ToolResult> {
  const {signal, receiver} = run;
  run.showTool({id, name, state: 'running'});
  try {
    const tool = pageTool(run, name);
    if (!tool) throw new Error('The page has no such tool.');
    const args = await validate(tool, structuredClone(input));
    signal.throwIfAborted();
    // A tool may wait for the visitor, so it has no time limit.
    const text = JSON.stringify(await inTime(tool.run(args as never, {signal}), signal, Infinity)) ?? 'null';
    run.count(text.length);
    run.showTool({id, name, state: 'done'});
    return {output: JSON.parse(text)};
  } catch (thrown) {
    signal.throwIfAborted();
    run.showTool({id, name, state: 'failed'});
    receiver.error({code: 'EXECUTION_ERROR', message: `The tool ${quote(name)} failed. ${reason(thrown)}`});
    return {error: reason(thrown)};
  }
}

/** Repeats a request for as long as it tells that the agent waits for the results of the page's tools. */
export async function inRounds(request: (isFirst: boolean) => Promise<boolean>): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) if (!(await request(round === 0))) return;
  throw agentFault(`The agent called the page's tools in ${MOST_ROUNDS} requests in a row.`);
}
