import {express09Format, expressFormat} from '../format/express/index.ts';
import type {Format, FormatContext} from '../format/format.ts';
import {formatNamed} from '../format/registry.ts';
import type {Catalog} from '../protocol/catalog.ts';
import type {CatalogSource} from '../protocol/catalog-definition.ts';
import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import {quote} from '../protocol/errors.ts';
import {isObject, member} from '../protocol/json.ts';
import {defaultLimits, type Limits} from '../protocol/limits.ts';
import type {AgentMessage, Support} from '../protocol/messages.ts';
import {Registry} from '../protocol/registry.ts';
import {basicCatalog, catalogOf, conventions} from './catalogs.ts';
import {withMacros, type Macro} from './macros.ts';

export interface Example {
  /** What the user asked for. */
  description?: string;
  messages: AgentMessage[];
}

/** What a model is to write. Give the same options to the prompt and to the parser of its replies. */
export interface AgentOptions {
  /** `express`, `express-0.9`, `json`, or a format of your own. Default: Express, in the version that applies. */
  format?: string | Format;
  /** Default: the format's own, else the newest that `capabilities` allow. */
  version?: '1.0' | 'v0.9';
  /** Catalog documents, or what `defineCatalog` gave, the default one first. Default: the basic catalog. */
  catalogs?: (CatalogSource | Catalog)[];
  /** What a renderer said of itself. Catalogs that it lacks are left out. */
  capabilities?: object;
  /** Whether to use the catalogs that come inside `capabilities`. Their text reaches the prompt. */
  acceptsInlineCatalogs?: boolean;
  examples?: (Example | AgentMessage[])[];
  macros?: Macro[];
  limits?: Partial<Limits>;
}

type Target = '0.9' | '1.0';

/** The options, settled. */
export interface Setup {
  edition: Target;
  format: Format;
  registry: Registry;
  /** The catalogs on offer, each under an id that the renderer knows. */
  schemas: CatalogSchema[];
  macros: Macro[];
  limits: Limits;
  /** What a format knows. Its catalogs have the macros as components. */
  context: FormatContext;
}

const EXPRESS = {'1.0': expressFormat, '0.9': express09Format};

/** Reads capabilities with or without the protocol's metadata key around them. */
function supportIn(capabilities: object, edition: Target): Support | undefined {
  const [wrapper, ...keys] =
    edition === '1.0' ? ['a2uiRendererCapabilities', '1.0', 'v1.0'] : ['a2uiClientCapabilities', 'v0.9', 'v0.9.1'];
  const versions = member(capabilities, wrapper) ?? capabilities;
  return [...keys.map((key) => member(versions, key)), capabilities].find((support) =>
    Array.isArray(member(support, 'supportedCatalogIds')),
  ) as Support | undefined;
}

function formatOf(format: string | Format | undefined): Format | undefined {
  if (typeof format !== 'string') return format;
  const found = format === 'express' ? expressFormat : format === 'express-0.9' ? express09Format : formatNamed(format);
  if (!found)
    throw new Error(`Unknown format ${quote(format)}: use express, express-0.9, json or one that you defined.`);
  return found;
}

/** The catalogs that serve in an edition, each with its id there. */
function offer(options: AgentOptions, edition: Target): [Catalog, string][] {
  const {catalogs = [basicCatalog], capabilities, acceptsInlineCatalogs} = options;
  const support = capabilities && supportIn(capabilities, edition);
  const own = catalogs
    .map((catalog) => catalogOf(catalog))
    .flatMap((catalog): [Catalog, string][] => {
      const ids = [catalog.schema(edition).catalogId, catalog.id, ...catalog.aliases];
      const id = capabilities ? ids.find((candidate) => support?.supportedCatalogIds.includes(candidate)) : ids[0];
      return id === undefined ? [] : [[catalog, id]];
    });
  const inline = acceptsInlineCatalogs && Array.isArray(support?.inlineCatalogs) ? support.inlineCatalogs : [];
  const further = inline.flatMap((schema): [Catalog, string][] => {
    const id = member(schema, 'catalogId');
    return isObject(schema) && typeof id === 'string' && !own.some(([, taken]) => taken === id)
      ? [[catalogOf(schema), id]]
      : [];
  });
  return [...own, ...further];
}

export function settle(options: AgentOptions): Setup {
  const {version, macros = []} = options;
  const limits = {...defaultLimits, ...options.limits};
  const format = formatOf(options.format);
  const asked = version && (version.endsWith('1.0') ? '1.0' : '0.9');
  const fixed = format === expressFormat ? '1.0' : format === express09Format ? '0.9' : undefined;
  if (asked && fixed && asked !== fixed) throw new Error(`That Express format is for A2UI ${fixed}, not ${version}.`);
  const only = fixed ?? asked;
  const editions: Target[] = only ? [only] : ['1.0', '0.9'];
  for (const edition of editions) {
    const offered = offer(options, edition);
    if (!offered.length) continue;
    const registry = new Registry(
      offered.map(([catalog]) => catalog),
      conventions,
    );
    const schemas = offered.map(([catalog, id]) => catalog.schema(edition, id));
    const taught = withMacros(schemas, macros);
    const context: FormatContext = {
      limits,
      isReply: true,
      catalogs: () => taught,
      compiled(catalogId, _, section, name) {
        // A macro's arguments are judged as it is expanded, so that a bad one costs only its own place.
        if (section === 'components' && macros.some((macro) => macro.name === name)) return {isMacro: true};
        return registry.get(catalogId)?.[section](edition).get(name);
      },
    };
    return {edition, format: format ?? EXPRESS[edition], registry, schemas, macros, limits, context};
  }
  throw new Error(`There is no catalog that the renderer supports in A2UI ${editions.join(' or ')}.`);
}
