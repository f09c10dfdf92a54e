import type {Specs} from './catalog.ts';
import {Fault, quote} from './errors.ts';
import {isObject, sameJson, type JsonObject} from './json.ts';
import type {Edition} from './messages.ts';
import {parsePointer, toPointer} from './pointer.ts';
import type {Spec, ValidationIssue, Validator} from './shape.ts';
import wireSpecs from './wire.generated.js';

/** Keys from the body of a message to a value in it. */
export type Trail = (string | number)[];

let wire: Specs | undefined;

/** The spec of one of the protocol's own objects, by its name in `wire.json`. */
export const wireSpec = (name: string, edition: Edition): Spec =>
  (wire ??= wireSpecs(sameJson))[edition].functions[name];

/** A breach of a schema. Its message lacks a subject until `locate` gives it one. */
export const invalid = (trail: Trail, problem: string): Fault =>
  new Fault('VALIDATION_FAILED', problem, toPointer(trail));

export const UNKNOWN = 'is not a known property';

/** Completes a fault from `invalid`: names the property, says whose it is, and gives its pointer in the message. */
export function locate(fault: Fault, owner: string, path = fault.path ?? '', prefix = ''): Fault {
  const subject = parsePointer(path).slice(-3).join('/');
  const message = fault.path === undefined ? fault.message : `${subject ? quote(subject) : 'it'} ${fault.message}.`;
  return new Fault(fault.code, `${owner}: ${message}`, prefix + path, fault.limit);
}

/** Marks a fault that costs the rest of its message nothing. */
export function harmless(fault: Fault): Fault {
  fault.harmless = true;
  return fault;
}

function explain({keyword, params}: ValidationIssue): string {
  if (keyword === 'required') return 'is required';
  if (keyword === 'additionalProperties') return UNKNOWN;
  if (keyword === 'enum') return `must be one of ${(params.allowedValues as unknown[]).join(', ')}`;
  if (keyword === 'type') return `must be of type ${[params.type].flat().join(' or ')}`;
  return `breaks the rule "${keyword}" (${Object.values(params).join(' ')})`;
}

const depthOf = (issue: ValidationIssue): number => issue.instancePath?.length ?? 0;

export function breach({errors}: Validator, trail: Trail): Fault {
  // Of the branches of a union, the one that got furthest says the most.
  const issue = errors!.reduce((a, b) => (depthOf(b) > depthOf(a) ? b : a));
  const name = (issue.params.missingProperty ?? issue.params.additionalProperty) as string | undefined;
  return invalid(
    [...trail, ...parsePointer(issue.instancePath ?? ''), ...(name === undefined ? [] : [name])],
    explain(issue),
  );
}

/** Throws unless the value is an object whose literals fit the spec. */
export function validate(spec: Spec, value: unknown, trail: Trail): asserts value is JsonObject {
  if (!isObject(value)) throw invalid(trail, 'must be an object');
  for (const key of spec.required) if (value[key] === undefined) throw invalid([...trail, key], 'is required');
  const {properties} = spec.shape;
  for (const key in value) {
    const validator = value[key] !== undefined && properties[key]?.validate;
    if (validator && !validator(value[key])) throw breach(validator, [...trail, key]);
  }
  if (spec.validate?.(value) === false) throw breach(spec.validate, trail);
}
