export interface Lane {
  /** How many parties one process serves at once. */
  readonly width: number;
  /** The most jobs of a party's turn. They share the statements that take and finish them. */
  readonly jobsPerTurn: number;
  /** Its work is the house's own and locks no company, so the tenant is its only party. */
  readonly isOfHouse?: true;
  /** It calls an outside system, whose outage must hold up nothing else. */
  readonly callsOut?: true;
  /** It goes on while the clock is in doubt, to tell the operator and to let people sign in. */
  readonly isMessage?: true;
  /** Only the leader has the sessions on which orders go out. */
  readonly isLeaders?: true;
}

export const QUEUES = [
  'reactions',
  'orders',
  'covers',
  'screening',
  'bulk',
  'bank',
  'mail',
  'sms',
  'provider',
] as const;
export type Queue = (typeof QUEUES)[number];

export const LANES: Record<Queue, Lane> = {
  reactions: { width: 2, jobsPerTurn: 20 },
  orders: { width: 2, jobsPerTurn: 5 },
  covers: { width: 2, jobsPerTurn: 20, isOfHouse: true },
  screening: { width: 2, jobsPerTurn: 5 },
  bulk: { width: 2, jobsPerTurn: 1 },
  bank: { width: 2, jobsPerTurn: 1, callsOut: true },
  mail: { width: 1, jobsPerTurn: 1, callsOut: true, isMessage: true },
  sms: { width: 1, jobsPerTurn: 1, callsOut: true, isMessage: true },
  provider: { width: 3, jobsPerTurn: 1, callsOut: true, isOfHouse: true, isLeaders: true },
};

/** The party of work that is no one company's or user's. */
export const NOBODY = '';

/** One party's jobs in one lane. They run one at a time, oldest first. */
export interface Line {
  readonly queue: Queue;
  readonly tenantId: string;
  readonly party: string;
}
