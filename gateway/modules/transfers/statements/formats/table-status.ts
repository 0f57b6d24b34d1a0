// Whether a row of a bank's export is money that moved.
import { textOf, type TableRow } from '#gateway/platform/files/table/table';

const oneOf = (...words: string[]) => new RegExp(`^(${words.join('|')})$`, 'i');

const MOVED = oneOf(
  '|posted|booked|settled|cleared|completed?|processed|executed|confirmed|final|done|ok|success(ful)?|succeeded',
  'paid|sent|received|credited|debited|(un)?(reconciled|matched)|(交易)?成功|已?(完成|入账)',
);
const DID_NOT_MOVE = oneOf(
  'pending|scheduled|processing|in progress|on hold|draft|awaiting .*',
  'cancell?ed|failed|failure|declined|denied|rejected|refused|void(ed)?|expired|deleted|unsuccessful',
  '(交易)?失败|已?(取消|撤销|拒绝)|处理中|待处理',
);

/** Undefined for a word such as Reversed, which some banks put on money that moved and others on money that did not. */
export function hasMoved(status: string): boolean | undefined {
  if (DID_NOT_MOVE.test(status)) return false;
  return MOVED.test(status) || undefined;
}

/** Under a heading that we do not know, such a word may be about something else, so it is only a cause for doubt. */
export const doubtfulStatusIn = ({ cells }: TableRow, candidates: readonly number[]) =>
  candidates.map((column) => textOf(cells[column])).find((text) => DID_NOT_MOVE.test(text));
