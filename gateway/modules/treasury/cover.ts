import { randomUUID } from 'node:crypto';
import type { CoverOrigin, CoverStatus } from '#shared/treasury/contract';
import type { Occasion } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import type { Legs } from './trades.js';

/** A deal with a liquidity provider. Its legs are what has been filled, which is nothing until it answers. */
export interface Cover extends Legs {
  readonly id: string;
  readonly referenceNo: string;
  readonly status: CoverStatus;
  readonly origin: CoverOrigin;
  readonly providerName: string;
  /** The conversion that it covers, if it covers just one. */
  readonly dealId: string | null;
  /** The batch of trades that an automatic cover answers. */
  readonly batchId: string | null;
  /** Of the base currency: positive when the house buys it. */
  readonly orderedMinor: bigint;
  readonly rate: string | null;
  readonly reason: string | null;
  readonly settled: boolean;
  readonly createdBy: string | null;
  readonly createdAt: Date;
}

type Order = Pick<Cover, 'origin' | 'providerName' | 'pair' | 'valueDate' | 'orderedMinor'> &
  Partial<Pick<Cover, 'dealId' | 'batchId'>>;

export function newCover(order: Order, { actor, now }: Occasion): Cover {
  return {
    dealId: null,
    batchId: null,
    ...order,
    id: randomUUID(),
    referenceNo: newReference('HG'),
    status: 'sending',
    baseMinor: 0n,
    counterMinor: 0n,
    rate: null,
    reason: null,
    settled: false,
    createdBy: actor.kind === 'system' ? null : actor.name,
    createdAt: now,
  };
}
