import type {ConnectionOptions} from '../transport/connection.ts';
import {words} from './page.ts';
import type {ConversationEvent, Participant, Target} from './participant.ts';

/** The elements that take part in one conversation, and the settings that they give it between them. */
export class Participants {
  /** In the order in which they joined. */
  readonly all = new Set<Participant>();
  /** The one through which the visitor last spoke or acted. Its settings come first in a request. */
  sender: Participant | undefined;
  /** Those that keep the connection open. */
  readonly #active = new Set<Participant>();

  get anyActive(): boolean {
    return this.#active.size > 0;
  }

  setActive(participant: Participant, active: boolean): void {
    if (active) this.#active.add(participant);
    else this.#active.delete(participant);
    if (!active && this.sender === participant) this.sender = undefined;
  }

  /** An event about a surface goes to those that are for it, if there are any. */
  tell(event: ConversationEvent, surfaceId?: string): void {
    const all = [...this.all];
    const concerned = surfaceId === undefined ? all : all.filter((participant) => participant.isFor(surfaceId));
    for (const participant of concerned.length ? concerned : all) participant.hear(event);
  }

  /** What these elements have for a setting, in order, and then what those have that they follow. */
  ask<Value>(
    read: (participant: Participant) => Value | undefined,
    asked: Iterable<Participant | undefined> = this.all,
  ): Value[] {
    const chain = new Set(asked);
    for (const participant of chain) chain.add(participant?.followed);
    return [...chain].flatMap((participant) => (participant && read(participant)) ?? []);
  }

  /** The settings that may change are read at each use. */
  connectionOptions(target: Target): ConnectionOptions {
    const first = <Value>(read: (participant: Participant) => Value) => this.ask(read, [this.sender, ...this.all])[0];
    const attribute = (name: string) => first((participant) => participant.attribute(name));
    return {
      ...target,
      get element() {
        return first(({element}) => element)!;
      },
      get action() {
        return attribute('action');
      },
      get format() {
        return attribute('format');
      },
      get events() {
        return words(attribute('events')) ?? ['message', 'a2ui'];
      },
      get context() {
        return first(({settings}) => settings.context);
      },
      get tools() {
        return first(({settings}) => settings.tools);
      },
      fetch(...request) {
        const send = () => (first(({settings}) => settings.fetch) ?? fetch)(...request);
        return first((participant) => participant.beforeRequest())?.then(send) ?? send();
      },
    };
  }
}
