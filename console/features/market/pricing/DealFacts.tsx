import { useServices } from '#console/platform/hooks/context';
import { showMoney, showRate } from '#console/platform/hooks/use-format';
import { Fact } from '#console/ui/Facts';
import { usePricingText } from './messages';

interface Sides {
  readonly currencyPair: string;
  readonly sellAmount: string;
  readonly sellCurrencyCode: string;
  readonly buyAmount: string;
  readonly buyCurrencyCode: string;
}

export const describeDeal = (deal: Sides) =>
  `${showMoney(deal.sellAmount, deal.sellCurrencyCode)} → ${showMoney(deal.buyAmount, deal.buyCurrencyCode)}`;

export function DealFacts({ deal, rate, rateLabel }: { deal: Sides; rate: string; rateLabel?: string }) {
  const t = usePricingText();
  const isStaff = useServices().app === 'staff';
  return (
    <>
      <Fact label={t(isStaff ? 'clientSells' : 'youSell')}>
        {showMoney(deal.sellAmount, deal.sellCurrencyCode)}
      </Fact>
      <Fact label={rateLabel ?? t('rate')}>{showRate(deal.currencyPair, rate)}</Fact>
      <Fact label={t(isStaff ? 'clientBuys' : 'youBuy')} strong>
        {showMoney(deal.buyAmount, deal.buyCurrencyCode)}
      </Fact>
    </>
  );
}
