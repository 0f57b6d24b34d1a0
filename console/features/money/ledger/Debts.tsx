import { Stack } from '@mui/material';
import { balancesFeed, receivablesFeed } from '#shared/modules/money/ledger/contract';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { Notice } from '#console/ui/Notice';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useLedgerText } from './messages';

const MAX_CURRENCIES_OFFERED = 3;

interface Owed {
  readonly currency: string;
  readonly amount: string;
  readonly isStopped: boolean;
}

/** One sum for each currency. Staff name the company. */
export function useDebts(companyId?: string): Owed[] | undefined {
  const rows = useAside(
    useRows(receivablesFeed, useMay()(receivablesFeed.access) ? { companyId, limit: 1000 } : null),
  );
  if (!rows) return undefined;
  return [...new Set(rows.map((row) => row.currencyCode))].map((currency) => {
    const minor = rows
      .filter((row) => row.currencyCode === currency)
      .reduce((sum, row) => sum + parseMoney(row.owed, currency).minor, 0n);
    return {
      currency,
      amount: amountOf(money(currency, minor)),
      isStopped: rows.some((row) => row.isStopped),
    };
  });
}

function Debt({ currency, amount, isStopped }: Owed) {
  const t = useLedgerText();
  const others = useAside(useRows(balancesFeed, useMay()(balancesFeed.access) ? {} : null))
    ?.filter((balance) => balance.currencyCode !== currency && Number(balance.available) > 0)
    .slice(0, MAX_CURRENCIES_OFFERED);
  return (
    <Notice
      severity="warning"
      action={
        <>
          {others?.map(({ currencyCode: sell }) => (
            <ScreenButton key={sell} to="convert" query={{ sell, buy: currency, amount }}>
              {t('payFrom', { currency: sell })}
            </ScreenButton>
          ))}
          <ScreenButton to="addMoney" variant="contained" query={{ currency, amount }}>
            {t('addMoney')}
          </ScreenButton>
        </>
      }
    >
      <strong>{t('youOwe', { amount: showMoney(amount, currency) })}</strong>{' '}
      {t(isStopped ? 'whileStopped' : 'untilPaid', { currency })}
    </Notice>
  );
}

/** Stands above each of a client's screens for as long as it owes money. */
export function Debts() {
  const debts = useDebts();
  return (
    debts &&
    debts.length > 0 && (
      <Stack spacing={1} sx={{ mb: 2 }}>
        {debts.map((debt) => (
          <Debt key={debt.currency} {...debt} />
        ))}
      </Stack>
    )
  );
}
