import type { Market } from '#shared/money/market';
import type { Actor } from '../actor.js';
import type { Sql } from '../db/tables.js';
import type { Change } from '../events.js';

/** Who is acting and when: all that a pure decision needs from outside. */
export interface Occasion<Who extends Actor = Actor> {
  readonly actor: Who;
  readonly now: Date;
}

export interface ReadContext<Who extends Actor = Actor> extends Occasion<Who> {
  readonly tx: Sql;
  readonly tenantId: string;
  readonly market: Market;
}

export interface CommandContext<Who extends Actor = Actor> extends ReadContext<Who> {
  /** It moves on each time that the command gets a lock, so read it after locking. */
  readonly now: Date;
  /** Reports a change to the audit log, the live feeds and the reactions, if the command commits. */
  changed(change: Change): void;
  /** Takes the lock under which all of a company's money and records change. It comes before any other. */
  lockCompany(companyId: string): Promise<void>;
}
