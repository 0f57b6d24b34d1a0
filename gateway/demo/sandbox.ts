import { sql } from 'kysely';
import { SandboxBank } from '../adapters/bank/sandbox-bank.js';
import { SandboxMailer } from '../adapters/mail/sandbox-mailer.js';
import { RateSimulator } from '../adapters/rates/rate-simulator.js';
import type { Clock } from '../platform/clock.js';
import type { Database } from '../platform/db/database.js';

export interface Sandbox {
  readonly rates: RateSimulator;
  readonly bank: SandboxBank;
  readonly mailer: SandboxMailer;
}

export function createSandbox(database: Database, clock: Clock): Sandbox {
  return {
    rates: new RateSimulator(clock),
    bank: new SandboxBank(database, clock),
    mailer: new SandboxMailer(database, clock),
  };
}

const TABLES = {
  sandbox_bank_payments:
    'reference text primary key, currency text not null, minor bigint not null, beneficiary_name text not null, outcome text not null',
  sandbox_bank_notices: 'id uuid primary key, notice text not null, due_at timestamptz not null',
  sandbox_mail:
    'id uuid primary key, recipient text not null, subject text not null, body text not null, sent_at timestamptz not null',
  demo_progress: 'step text not null',
};

/** These are not migrations, so that a real database never has them. */
export async function createSandboxTables({ owner }: Database): Promise<void> {
  for (const [table, columns] of Object.entries(TABLES)) {
    await sql
      .raw(
        `do $$ begin
        if to_regclass('${table}') is not null then return; end if;
        create table ${table} (${columns});
        call per_tenant('${table}', 'select, insert, update');
      end $$`,
      )
      .execute(owner);
  }
}
