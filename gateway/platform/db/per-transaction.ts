import type { Sql } from './tables.js';

const kept = new WeakMap<Sql, Map<object, unknown>>();

/** What is read once in a transaction. Whatever changes it must call `forget`. */
export function perTransaction<Value extends object>(read: (tx: Sql) => Promise<Value>) {
  return {
    async get(tx: Sql): Promise<Value> {
      const value = (kept.get(tx)?.get(read) as Value | undefined) ?? (await read(tx));
      kept.set(tx, (kept.get(tx) ?? new Map<object, unknown>()).set(read, value));
      return value;
    },
    forget: (tx: Sql): void => void kept.get(tx)?.delete(read),
  };
}

/** For a transaction that moves to another tenant. */
export const forgetAll = (tx: Sql): void => void kept.delete(tx);
