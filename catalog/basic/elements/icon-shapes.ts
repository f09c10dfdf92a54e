import table from './icons.lucide.json';

// The build makes the table of Lucide names into our names and, separated by commas, their path data.
const [names, paths] = table as unknown as [string[], string];

/** The path data of each icon. */
export const shapes = new Map(paths.split(',').map((path, index) => [names[index], path]));
