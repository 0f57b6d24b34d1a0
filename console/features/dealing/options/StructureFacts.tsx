import type { RowOf } from '#shared/contract/feed';
import type { OptionStatus, QuotationStatus, quotationsFeed } from '#shared/modules/dealing/options/contract';
import { wordsOf } from '#shared/text/words';
import { showMoney, showRate } from '#console/platform/hooks/use-format';
import { Fact } from '#console/ui/Facts';
import { StatusChip, type Tone } from '#console/ui/StatusChip';

export type Quotation = RowOf<typeof quotationsFeed>;

export const WINDOW_NAMES = {
  wholeTerm: 'The whole term',
  lastMonth: 'The last 30 days',
  lastWeek: 'The last 7 days',
};

const TONES: Record<QuotationStatus | OptionStatus, Tone> = {
  requested: 'attention',
  taken: 'progress',
  quoted: 'good',
  repriced: 'attention',
  expired: 'ended',
  executed: 'good',
  cancelled: 'ended',
  rejected: 'bad',
  live: 'progress',
  knockedIn: 'progress',
  exercised: 'good',
  lapsed: 'ended',
  knockedOut: 'ended',
  closedOut: 'ended',
  void: 'bad',
};

export const statusName = (status: keyof typeof TONES) =>
  status === 'repriced' ? 'New price wanted' : wordsOf(status);
export const Status = ({ status }: { status: keyof typeof TONES }) => (
  <StatusChip label={statusName(status)} tone={TONES[status]} />
);

type Described = Pick<
  Quotation,
  | 'terms'
  | 'productName'
  | 'currencyPair'
  | 'protectionNotional'
  | 'obligationNotional'
  | 'notionalCurrencyCode'
>;

export function StructureFacts({ of }: { of: Described }) {
  const { terms, currencyPair: pair, notionalCurrencyCode: currency } = of;
  const { strike, obligationStrike, barrier, leverage } = terms;
  return (
    <>
      <Fact label="Product">
        {of.productName + (Number(leverage) > 1 ? `, leveraged ${leverage} times` : '')}
      </Fact>
      <Fact label="Client deals">{`Sells ${terms.sellCurrencyCode}, buys ${terms.buyCurrencyCode}`}</Fact>
      <Fact label="Protected, each expiry">{showMoney(of.protectionNotional, currency)}</Fact>
      <Fact label="Obligation, each expiry">
        {terms.product !== 'vanilla' && showMoney(of.obligationNotional, currency)}
      </Fact>
      <Fact label="Strike" strong>
        {strike && showRate(pair, strike)}
      </Fact>
      <Fact label="Best rate">{obligationStrike && showRate(pair, obligationStrike)}</Fact>
      <Fact label={terms.barrierType === 'up' ? 'Upside barrier' : 'Downside barrier'}>
        {barrier && showRate(pair, barrier)}
      </Fact>
      <Fact label="Barrier window">{barrier && WINDOW_NAMES[terms.windowType]}</Fact>
    </>
  );
}
