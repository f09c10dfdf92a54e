// The page's functions that the agent may call.
import {messageOf, quote} from '../../protocol/errors.ts';
import {clone, sameJson, type Json, type JsonObject} from '../../protocol/json.ts';
import {OnDemand} from '../../protocol/on-demand.ts';
import {toPointer} from '../../protocol/pointer.ts';
import {isStandard, issuePath, parseWith, toJsonSchema} from '../../protocol/standard-schema.ts';
import {inTime} from '../http.ts';
import {agentFault, type PageTool} from '../turn.ts';
import type {Run} from './run.ts';

/** How many requests one turn may take. It ends an agent that calls tools for ever. */
const MOST_ROUNDS = 20;

const validator = new OnDemand("The validator of tools' arguments", () => import('@cfworker/json-schema'));

export interface ToolDeclaration {
  name: string;
  description: string;
  parameters: object;
}

export type ToolResult = {output: Json; error?: undefined} | {error: string};

const schemaOf = ({parameters = {type: 'object', properties: {}}}: PageTool): JsonObject =>
  toJsonSchema(parameters, 'A tool\'s "parameters"');

export const declareTools = ({options}: Run): ToolDeclaration[] =>
  Object.entries(options.tools ?? {}).map(([name, tool]) => ({
    name,
    description: tool.description ?? '',
    parameters: schemaOf(tool),
  }));

export const pageTool = ({options: {tools}}: Run, name: string): PageTool | undefined =>
  tools && Object.hasOwn(tools, name) ? tools[name] : undefined;

/** The arguments as the tool takes them. It throws if they are not valid. */
async function validate(tool: PageTool, input: unknown): Promise<unknown> {
  const refuse = (causes: string[]) => new Error(`The arguments are not valid. ${causes.slice(0, 10).join(' ')}`);
  if (input === undefined) throw refuse(['They are not JSON.']);
  if (isStandard(tool.parameters)) {
    const result = await parseWith(tool.parameters, input);
    if (!result.issues) return result.value;
    throw refuse(Array.from(result.issues, (issue) => `${toPointer(issuePath(issue))}: ${issue.message}`));
  }
  const {Validator} = await validator.load();
  const {valid, errors} = new Validator(clone(schemaOf(tool))).validate(input);
  if (valid) return input;
  throw refuse(errors.map(({instanceLocation, error}) => `/${instanceLocation.slice(2)}: ${error}`));
}

/** The result as JSON. A call that a retry repeats gets its first result, so that nothing is done twice. */
async function outputOf(run: Run, name: string, input: unknown): Promise<string> {
  const {signal, outgoing, earlierCalls} = run;
  const index = earlierCalls.findIndex((call) => call.name === name && sameJson(call.input, input));
  if (index >= 0) return earlierCalls.splice(index, 1)[0].output;
  const tool = pageTool(run, name);
  if (!tool) throw new Error('The page has no such tool.');
  const args = await validate(tool, structuredClone(input));
  signal.throwIfAborted();
  // A tool may wait for the visitor, so it has no time limit.
  const output = JSON.stringify(await inTime(tool.run(args as never, {signal}), signal, Infinity)) ?? 'null';
  outgoing.calls = [...(outgoing.calls ?? []), {name, input, output}];
  return output;
}

/** Whatever goes wrong is the tool's result, so that the model can try again. */
export async function callTool(run: Run, id: string, name: string, input: unknown): Promise<ToolResult> {
  const {signal, receiver} = run;
  run.showTool({id, name, state: 'running'});
  try {
    const text = await outputOf(run, name, input);
    run.count(text.length);
    run.showTool({id, name, state: 'done'});
    return {output: JSON.parse(text)};
  } catch (thrown) {
    signal.throwIfAborted();
    run.showTool({id, name, state: 'failed'});
    receiver.error({code: 'EXECUTION_ERROR', message: `The tool ${quote(name)} failed. ${messageOf(thrown)}`});
    return {error: messageOf(thrown)};
  }
}

/** Repeats a request for as long as it tells that the agent waits for the results of the page's tools. */
export async function inRounds(request: (isFirst: boolean) => Promise<boolean>): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) if (!(await request(round === 0))) return;
  throw agentFault(`The agent called the page's tools in ${MOST_ROUNDS} requests in a row.`);
}
