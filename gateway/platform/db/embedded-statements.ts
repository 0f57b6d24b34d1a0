import { protocol } from '@electric-sql/pglite';
import { changesSchema, isOneStatement, isTooMuchToKeep, isWorthKeeping } from './preparing.js';

/** Encodes statements for one connection, and keeps the plans of the latest. */
export class Statements {
  /** By text, with the least lately used first. */
  private readonly prepared = new Map<string, string>();
  private readonly outdated: string[] = [];
  private named = 0;
  private characters = 0;

  /** One exchange for the whole statement, with values as text, as a server would receive it. */
  encode(text: string, values: (string | null)[]): Uint8Array {
    const { serialize } = protocol;
    if (!isOneStatement(text, values)) return serialize.query(text);
    const known = this.prepared.get(text);
    const name = known ?? (isWorthKeeping(text, values) ? `crossrate_${this.named++}` : '');
    this.prepared.delete(text);
    if (name) this.prepared.set(text, name);
    if (name && !known) this.characters += text.length;
    while (isTooMuchToKeep(this.prepared.size, this.characters))
      this.forget(this.prepared.keys().next().value ?? '');
    return Buffer.concat([
      ...this.outdated.splice(0).map((each) => serialize.close({ type: 'S', name: each })),
      ...(known ? [] : [serialize.parse({ name, text })]),
      serialize.bind({ statement: name, values }),
      serialize.describe({ type: 'P' }),
      serialize.execute({}),
      serialize.sync(),
    ]);
  }

  /** For one that failed, and so may never have been prepared. */
  forget(text: string): void {
    const name = this.prepared.get(text);
    if (!name) return;
    this.outdated.push(name);
    this.characters -= text.length;
    this.prepared.delete(text);
  }

  completed(tag: string): void {
    if (changesSchema(tag)) for (const text of this.prepared.keys()) this.forget(text);
  }
}
