// Finds the property names that only the script's own code can see, so that the minifier may shorten them.
// A name is judged as a whole: one doubtful use anywhere keeps it everywhere.
import ts from 'typescript';
import {namesIn} from './syntax.js';

const MARKDOWN_IT = /node_modules[\\/]markdown-it[\\/]/;

const isOurs = (node) => !node.getSourceFile().fileName.includes('node_modules');

const isHidden = (member) =>
  ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private ||
  ts.getJSDocTags(member).some(({tagName}) => tagName.text === 'internal');

/** The names of all members that can be reached from what the file exports. */
function publicNames(checker, file) {
  const names = new Set();
  const types = new Set();
  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(file))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    names.add(exported.name);
    types.add(checker.getTypeOfSymbol(symbol)).add(checker.getDeclaredTypeOfSymbol(symbol));
  }
  // A set's loop also visits what is added on the way.
  for (const type of types) {
    const inner = [
      type.types,
      type.aliasTypeArguments,
      type.objectFlags & ts.ObjectFlags.Reference && checker.getTypeArguments(type),
    ];
    inner.flat().forEach((part) => part && types.add(part));
    if (!(type.flags & ts.TypeFlags.Object)) continue;
    checker.getIndexInfosOfType(type).forEach((index) => types.add(index.type));
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      if (signature.declaration && !isOurs(signature.declaration)) continue;
      types.add(signature.getReturnType());
      signature.parameters.forEach((parameter) => types.add(checker.getTypeOfSymbol(parameter)));
    }
    for (const member of type.getProperties()) {
      const declarations = member.declarations ?? [];
      if (member.name.startsWith('#') || declarations.some((node) => !isOurs(node) || isHidden(node))) continue;
      names.add(member.name);
      types.add(checker.getTypeOfSymbol(member));
    }
  }
  return names;
}

/** Whether a value of this type holds something that JSON cannot, and so is neither sent nor received. */
function isLive(checker, type, seen = new Set()) {
  if (seen.has(type)) return false;
  seen.add(type);
  if (type.types) return type.types.some((part) => isLive(checker, part, seen));
  if (!(type.flags & ts.TypeFlags.Object)) return false;
  if (type.getCallSignatures().length || type.symbol?.flags & ts.SymbolFlags.Class) return true;
  const parts = checker.isArrayLikeType(type)
    ? checker.getTypeArguments(type)
    : type.getProperties().map((member) => checker.getTypeOfSymbol(member));
  return parts.some((part) => isLive(checker, part, seen));
}

/** Whether this declares a member of a live class or interface of ours. An element's members are the page's to see. */
function isInternal(checker, member) {
  const owner = ts.isParameter(member) ? member.parent.parent : member.parent;
  if (MARKDOWN_IT.test(member.getSourceFile().fileName)) return true;
  if (!isOurs(member) || ts.isObjectLiteralExpression(owner)) return false;
  const type = checker.getTypeAtLocation(owner);
  return !type.getProperty('attachShadow') && isLive(checker, type);
}

/** The members that an identifier may mean, or undefined if it does not name a property. */
function membersAt(checker, name) {
  const {parent} = name;
  const within = (type) => (type?.types ?? [type]).flatMap((part) => part?.getProperty(name.text) ?? []);
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken) {
    return (parent.propertyName ?? parent.name) === name ? within(checker.getTypeAtLocation(parent.parent)) : undefined;
  }
  if (parent.name !== name) return undefined;
  if (ts.isObjectLiteralExpression(parent.parent) && !ts.isSpreadAssignment(parent)) {
    return within(checker.getContextualType(parent.parent));
  }
  if (ts.isPropertyAccessExpression(parent) || ts.isClassElement(parent)) {
    return [checker.getSymbolAtLocation(name) ?? []].flat();
  }
}

/** The names that JavaScript's own objects have, such as `push` and `lastIndex`. */
function builtInNames(program) {
  const libraries = program.getSourceFiles().filter(({fileName}) => /\/lib\.es[^/]*$/.test(fileName));
  return new Set(libraries.flatMap(({text}) => text.match(/\w+(?=\??[:(<])/g)));
}

/**
 * @param modules Each of the script's files, with the syntax nodes of its code.
 * @param entry The file whose exports are all that a page or an add-on can use.
 */
export function internalNames(modules, entry) {
  const {options} = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {types: []}, ts.sys);
  const program = ts.createProgram([entry], options);
  const checker = program.getTypeChecker();
  const kept = publicNames(checker, program.getSourceFile(entry));
  const builtIn = builtInNames(program);
  const found = new Set();

  function visit(node) {
    const members = ts.isIdentifier(node) && membersAt(checker, node);
    if (members) {
      const declarations = members.flatMap((member) => member.declarations ?? []);
      const internal = declarations.length && declarations.every((member) => isInternal(checker, member));
      (internal ? found : kept).add(node.text);
    }
    ts.forEachChild(node, visit);
  }

  for (const [file, nodes] of modules) {
    const {properties, strings} = namesIn(nodes);
    strings.forEach((text) => kept.add(text));
    if (file.endsWith('.ts')) visit(program.getSourceFile(file));
    // markdown-it touches only its own objects and JavaScript's. Of other untyped code, nothing is known.
    else for (const name of properties) (MARKDOWN_IT.test(file) && !builtIn.has(name) ? found : kept).add(name);
  }
  return [...found].filter((name) => !kept.has(name) && name !== 'constructor');
}
