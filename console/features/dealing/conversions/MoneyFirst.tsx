import type { QuoteReply } from '#shared/modules/market/pricing/contract';
import { Notice } from '#console/ui/Notice';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useLedgerText } from '../../money/ledger/messages';

/** Why the quote cannot be booked until the wallet can pay for it, with the way to add the money. */
export function MoneyFirst({ quote: { moneyFirst, sellCurrencyCode, sellAmount } }: { quote: QuoteReply }) {
  const t = useLedgerText();
  const action = (
    <ScreenButton to="addMoney" query={{ currency: sellCurrencyCode, amount: sellAmount }}>
      {t('addMoney')}
    </ScreenButton>
  );
  return (
    <Notice severity="warning" action={action}>
      {moneyFirst?.detail}
    </Notice>
  );
}
