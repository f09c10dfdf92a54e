/** Values from the surface never change in place, so what is worked out from one holds wherever it is bound. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Value;
  };
}

/** Keeps what was made for the latest language, since `Intl` objects are dear and a page seldom has two. */
export function perLocale<Value>(make: (locale: string) => Value): (locale: string) => Value {
  let latest: {locale: string; value: Value} | undefined;
  return (locale) => {
    if (latest?.locale !== locale) latest = {locale, value: make(locale)};
    return latest.value;
  };
}
