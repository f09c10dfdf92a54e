// What a FileUpload knows of files, apart from drawing them.

/** A file as the data model holds it. */
export interface StoredFile {
  name: string;
  type: string;
  size: number;
  url: string;
}

/** Types that agents ask for and browsers do not give. Windows gives a CSV file the type of Excel's. */
const ALSO_ACCEPTED = new Map([
  ['image/jpg', 'image/jpeg'],
  ['text/csv', '.csv'],
]);

/** Whether a file is among the extensions and media types of an `accept` list. Only the picker applies it by itself. */
export function isAccepted({name, type}: File, accept: string): boolean {
  const patterns = accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .flatMap((pattern) => [pattern, ALSO_ACCEPTED.get(pattern) ?? pattern]);
  const matches = (pattern: string): boolean => {
    if (pattern === '*' || pattern === '*/*') return true;
    if (pattern.endsWith('/*')) return type.startsWith(pattern.slice(0, -1));
    return pattern.includes('/') ? type === pattern : name.toLowerCase().endsWith(pattern.replace(/^\*?\.?/, '.'));
  };
  return !patterns.length || patterns.some(matches);
}

/** A limit of 5 × 1024 × 1024 bytes and one of 5,000,000 both read "5 MB". */
export function formatSize(bytes: number, locale: string): string {
  const kilo = bytes % 1024 === 0 && bytes % 1000 !== 0 ? 1024 : 1000;
  const units = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];
  const power = Math.max(
    0,
    units.findLastIndex((_, index) => bytes >= kilo ** index),
  );
  const unitDisplay = power ? 'short' : 'long';
  const options = {style: 'unit', unit: units[power], unitDisplay, maximumFractionDigits: 1} as const;
  return (bytes / kilo ** power).toLocaleString(locale, options);
}

/** Stands in for the page's `upload`. */
export function readAsDataUrl(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}
