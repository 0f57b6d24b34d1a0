import { type Expression } from 'kysely';
import { rowsQuestion } from '#gateway/platform/question';

interface NamedDeal {
  readonly id: string;
  readonly kind: 'conversion' | 'option';
  readonly referenceNo: string;
  /** The parts of a split conversion are one booking, as are a structure's expiries. */
  readonly bookingId: string;
}

export const dealWithId = rowsQuestion<NamedDeal, [id: Expression<unknown>]>('which deal has an id', [
  'id',
  'kind',
  'referenceNo',
  'bookingId',
]);
