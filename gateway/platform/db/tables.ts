import type { ColumnType, Generated, Kysely } from 'kysely';
import type { DomainEvent } from '../events.js';

/** A `jsonb` column. It is written as a string, because the driver would send an array as a SQL array. */
export type Json<Value> = ColumnType<Value, string | Extract<Value, null>, string | Extract<Value, null>>;

/** Columns that the database fills: the transaction's tenant, and the order of insertion. */
export interface Stored {
  tenantId: Generated<string>;
  seq: Generated<bigint>;
}

/** The table of a record type whose fields are its columns. */
export type TableOf<Fields, JsonColumn extends keyof Fields = never> = Stored & {
  -readonly [Column in keyof Fields]: Column extends JsonColumn ? Json<Fields[Column]> : Fields[Column];
};

/** Each module adds the tables that it owns, in its `store.ts`. */
export interface Tables {
  outbox: { tenantId: Generated<string>; position: Generated<bigint | null>; events: Json<DomainEvent[]> };
  secrets: { name: string; value: string };
  outboxHead: { position: bigint };
  auditLog: Stored & {
    at: Date;
    actorId: string | null;
    actorName: string;
    action: string;
    outcome: 'done' | 'denied';
    details: Json<unknown>;
  };
  idempotencyKeys: {
    actorId: string;
    action: string;
    key: string;
    inputHash: string;
    reply: string | null;
    createdAt: Date;
  };
  jobs: Stored & { job: string; queue: string; party: string; event: Json<DomainEvent> };
  parkedJobs: Stored & {
    id: Generated<string>;
    job: string;
    event: Json<DomainEvent>;
    error: string;
    createdAt: Date;
  };
}

export type Sql = Kysely<Tables>;
