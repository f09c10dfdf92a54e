const MAX_FORMATTERS = 200;
/** What making and using a formatter cost, in steps of about a regular expression's. */
const STEPS_TO_MAKE = 1000;
const STEPS_TO_USE = 20;

const formatters = new Map<string, unknown>();

/** An `Intl` object for the surface's language. They are slow to make, so recent ones are kept. */
export function intl<Options, Formatter>(
  Kind: new (locale: string, options: Options) => Formatter,
  options: Options,
  context: {locale: string; spend?(steps: number): void},
): Formatter {
  const key = Kind.name + context.locale + JSON.stringify(options);
  let formatter = formatters.get(key) as Formatter | undefined;
  context.spend?.(formatter ? STEPS_TO_USE : STEPS_TO_MAKE);
  if (!formatter) {
    try {
      formatter = new Kind(context.locale.replaceAll('_', '-'), options);
    } catch {
      // A page's `lang` can hold anything.
      formatter = new Kind('en-US', options);
    }
    if (formatters.size >= MAX_FORMATTERS) formatters.clear();
    formatters.set(key, formatter);
  }
  return formatter;
}
