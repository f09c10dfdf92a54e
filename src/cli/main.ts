#!/usr/bin/env node
// The `a2ui-surface` command. It exits with 1 if a stream has errors, and with 2 if it could not do its work.
import {mkdirSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {parseArgs, type ParseArgsConfig} from 'node:util';
import {conventions} from '../agent/catalogs.ts';
import {buildPrompt, buildSkills} from '../agent/prompt.ts';
import {catalogFile} from '../compile/source.ts';
import {typesFile} from '../compile/types.ts';
import {messageOf} from '../protocol/errors.ts';
import {agentOptions, loadCatalog, named, readCatalog} from './inputs.ts';
import {validate} from './validate.ts';

const HELP = `Usage: a2ui-surface COMMAND [OPTIONS]

compile CATALOG.json    Write a catalog's validators, which need no unsafe-eval
  -o, --out FILE          Default: standard output
  --module                An ES module and not a classic script; implied by --out NAME.mjs

types CATALOG.json      Write TypeScript types for a catalog's components, calls and messages
  -o, --out FILE          Default: standard output
  --extend-basic          The catalog has the basic components and functions too

validate [FILE...]      Check recorded streams: JSON, JSON Lines, SSE or Express. Default: standard input
  --catalog FILE          A catalog to know beside the basic one, or "extras"; may be repeated
  --extend-basic          Each catalog file has the basic components and functions too
  --catalog-id ID         A further id for the basic catalog; may be repeated
  --format NAME           json, express or express-0.9. Default: by the content

prompt                  Print the instructions that teach a model A2UI
skills FOLDER           Write the same instructions as skill folders
  --catalog FILE          A catalog to teach, "basic" or "extras"; may be repeated. Default: basic
  --extend-basic          As for validate
  --format NAME           express (default), express-0.9 or json
  --protocol VERSION      1.0 (default) or v0.9
  --examples FILE         A JSON list of examples, each a list of messages

Exit status: 0 if all is well, 1 if a stream has errors, 2 if the command could not run.
`;

const one = {type: 'string'} as const;
const many = {type: 'string', multiple: true} as const;
const out = {...one, short: 'o'} as const;
const READING = {catalog: many, 'extend-basic': {type: 'boolean'}, format: one} as const;
const TEACHING = {...READING, protocol: one, examples: one};

/** Parses a command's arguments. With `operand`, it takes exactly that one. */
function parse<Options extends ParseArgsConfig['options']>(args: string[], options: Options, operand?: string) {
  const parsed = parseArgs({args, options, allowPositionals: true});
  if (operand && parsed.positionals.length !== 1) throw new Error(`Name one ${operand}. See a2ui-surface --help.`);
  return parsed;
}

/** With no file, to standard output. */
function write(file: string | undefined, text: string): void {
  if (!file) return void process.stdout.write(text);
  mkdirSync(dirname(file), {recursive: true});
  writeFileSync(file, text);
}

const commands: Record<string, (args: string[]) => Promise<void>> = {
  async compile(args) {
    const {values, positionals} = parse(args, {out, module: {type: 'boolean'}}, 'catalog file');
    const [file] = positionals;
    const schema = await readCatalog(file);
    const kind = values.module || values.out?.endsWith('.mjs') ? 'module' : 'script';
    write(values.out, await named(file, () => catalogFile(schema, kind, conventions)));
  },

  async types(args) {
    const {values, positionals} = parse(args, {out, 'extend-basic': {type: 'boolean'}}, 'catalog file');
    write(values.out, typesFile(await loadCatalog(positionals[0], values['extend-basic'])));
  },

  async validate(args) {
    const {values, positionals} = parse(args, {...READING, 'catalog-id': many});
    if (!positionals.length && process.stdin.isTTY) throw new Error('Name a file to check, or pipe a stream in.');
    const options = {
      catalogs: values.catalog,
      extendBasic: values['extend-basic'],
      catalogIds: values['catalog-id'],
      format: values.format,
    };
    if (!(await validate(positionals.length ? positionals : ['-'], options))) process.exitCode = 1;
  },

  async prompt(args) {
    process.stdout.write(buildPrompt(await agentOptions(parseArgs({args, options: TEACHING}).values)));
  },

  async skills(args) {
    const {values, positionals} = parse(args, TEACHING, 'folder to write to');
    for (const [path, text] of Object.entries(buildSkills(await agentOptions(values)))) {
      const file = join(positionals[0], path);
      write(file, text);
      console.log(file);
    }
  },
};

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const [name, ...args] = process.argv.slice(2);
try {
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) process.stdout.write(HELP);
  else if (Object.hasOwn(commands, name)) await commands[name](args);
  else throw new Error(`${name ? `There is no command "${name}"` : 'Name a command'}.\n\n${HELP}`);
} catch (error) {
  console.error(`a2ui-surface: ${messageOf(error)}`);
  process.exitCode = 2;
}
