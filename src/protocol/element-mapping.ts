// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the schema, not the compiler, types these values
type Untyped = any;

/** A component's resolved properties, with `type`, `inputmode`, `invalid`, `busy` and `readonly` where they apply. */
export type MappedValues = Record<string, Untyped>;

/** An event after which the visitor's value is stored. */
export interface MappedWrite {
  event: string;
  /** The element's property that holds the value, or a function that reads it. Default: where `props` puts it. */
  from?: string | ((element: Untyped, event: Untyped) => unknown);
  /** The component's property whose binding is written. Default: `value`. */
  property?: string;
}

/** Lets a design system's element draw a component, with no wrapper class. */
export interface ElementMapping {
  tag: string;
  /** Picks another tag for some values, as for a text field of several lines. */
  tagFor?(values: MappedValues): string | false | undefined;
  /**
   * For each property of the component, its name on the element, false to leave it out, or a function that gives
   * properties of the element. The rest keep their names. Or one function that gives all the element's properties.
   */
  props?:
    | Record<string, string | false | ((value: Untyped, values: MappedValues) => Record<string, unknown>)>
    | ((values: MappedValues) => Record<string, unknown>);
  write?: string | MappedWrite | MappedWrite[];
  /** The event that runs `action`, or the event for each action property. */
  fire?: string | Record<string, string>;
  /** What stands inside the element: text, nodes or a Lit template. Default: the component's children. */
  content?(values: MappedValues): unknown;
  /** For a dialog: the element's boolean property that a press on the component's other children sets. */
  open?: string;
  /** For tabs and the like: shows the panel that holds a child. */
  reveal?(element: Untyped, child: Untyped): void;
}
