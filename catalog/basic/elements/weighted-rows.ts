// Rows whose children have the same weights are a table. Each shares out its width by itself, so where a number needs
// more than its share, the other rows must be told, or the columns would not line up.

interface Table {
  rows: Set<HTMLElement>;
  /** The least width of each column. It never falls, so that scrolling to other rows moves nothing back. */
  widths: number[];
  /** The innermost stack around all the rows, which scrolls if they do not fit. */
  frame: HTMLElement;
}

const STACK = '.a2ui-column, .a2ui-list:not(.horizontal), .group';
/** A row of these is a layout of panes, which wraps. */
const PANE =
  '.a2ui-field.wide, .a2ui-date-time-input, .a2ui-card, .a2ui-block, .a2ui-list, .a2ui-image:not(.icon, .avatar)';
/** Two cells read well enough one above the other. */
const LEAST_COLUMNS_TO_SCROLL = 3;

/** By the outermost stack that the rows are in, and then by their weights. */
const tables = new WeakMap<Element, Map<string, Table>>();
const changedRows = new Set<HTMLElement>();
let observer: ResizeObserver | undefined;

const cellsOf = (row: Element) => [...row.children] as HTMLElement[];

/** Keeps a weighted child of a Row in line with those above and below it. */
export function watchCell(cell: Element): void {
  observer ??= new ResizeObserver((entries) => entries.forEach(({target}) => noteChange(target)));
  if (noteChange(cell)) observer.observe(cell);
}

function noteChange(cell: Element): boolean {
  const row = cell.parentElement;
  if (!cell.isConnected) observer?.unobserve(cell);
  if (!row) return false;
  if (!changedRows.size) requestAnimationFrame(alignChangedRows);
  changedRows.add(row);
  return true;
}

function tableOf(row: HTMLElement): Table | undefined {
  let outermost = row;
  while (outermost.parentElement?.matches(STACK)) outermost = outermost.parentElement;
  if (outermost === row || !row.matches('.a2ui-row') || row.querySelector(PANE)) return undefined;
  const byWeights = tables.get(outermost) ?? new Map<string, Table>();
  const weights = cellsOf(row)
    .map(({style}) => style.flexGrow)
    .join();
  const table = byWeights.get(weights) ?? {rows: new Set(), widths: [], frame: row};
  tables.set(outermost, byWeights.set(weights, table));
  if (!table.frame.isConnected) table.frame = row;
  while (!table.frame.contains(row) || table.frame.matches('.group'))
    table.frame = table.frame.parentElement ?? outermost;
  table.rows.add(row);
  return table;
}

const childAround = (node: Element, frame: Element): Element =>
  node.parentElement && node.parentElement !== frame ? childAround(node.parentElement, frame) : node;

function alignChangedRows(): void {
  // A row that is skipped while off screen is not laid out for this. Its cells get a size when it comes near.
  const shown = [...changedRows].filter((row) => row.checkVisibility({contentVisibilityAuto: true}));
  changedRows.clear();
  const rowsByTable = Map.groupBy(shown, tableOf);
  rowsByTable.delete(undefined);
  const measured = [...rowsByTable].filter((entry): entry is [Table, HTMLElement[]] => entry[0]!.rows.size > 1);

  // All writes, then all reads, then all writes: two layouts, however many tables there are.
  const rows = measured.flatMap(([table, changed]) => (table.widths.length ? changed : [...table.rows]));
  for (const row of rows) row.classList.add('measured');
  const widths = new Map(
    rows.map((row) => [row, cellsOf(row).map((cell) => Math.ceil(parseFloat(getComputedStyle(cell).width)) || 0)]),
  );
  for (const row of rows) row.classList.remove('measured');
  const rooms = measured.map(([{frame}, [row]]) => [frame.clientWidth, parseFloat(getComputedStyle(row).columnGap)]);
  measured.forEach(([table], index) => fit(table, widths, rooms[index][0], rooms[index][1]));
}

function fit(table: Table, measured: Map<HTMLElement, number[]>, room: number, gap: number): void {
  const before = table.widths.join();
  for (const row of table.rows) {
    if (!row.isConnected) table.rows.delete(row);
    measured.get(row)?.forEach((width, column) => (table.widths[column] = Math.max(width, table.widths[column] ?? 0)));
  }
  const {rows, widths, frame} = table;
  const grown = widths.join() !== before;
  for (const row of rows) {
    if (!grown && !measured.has(row)) continue;
    cellsOf(row).forEach((cell, column) => (cell.style.minWidth = `min(${widths[column]}px, 100%)`));
  }
  const total = widths.reduce((sum, width) => sum + gap + width);
  const scrolls = total > room && widths.length >= LEAST_COLUMNS_TO_SCROLL;
  // Another table in the same frame may be the one that makes it scroll.
  if (!scrolls && parseFloat(frame.style.getPropertyValue('--_table-width')) > room) return;
  frame.classList.toggle('scrolls', scrolls);
  if (scrolls) {
    frame.style.setProperty('--_table-width', `${total}px`);
    frame.tabIndex = 0;
    for (const row of rows) childAround(row, frame).classList.add('tabular');
  } else frame.removeAttribute('tabindex');
}
