import { Alert, Box, Link, Paper, Stack, Typography } from '@mui/material';
import { Link as RouterLink } from 'react-router-dom';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { amountOf, groupDigits, money } from '#shared/money/money';
import { usePathTo } from '#console/platform/app-definition';
import { useIsLive, useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Flag } from '#console/ui/Flag';
import { Empty, WhenLoaded } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useDebts } from './Debts';
import { useLedgerText } from './messages';

/** The wallet's available balance in a currency, or undefined while it is not known. */
export function useAvailable(currency: string | undefined): string | undefined {
  const balances = useAside(useRows(balancesFeed, useMay()(balancesFeed.access) ? {} : null));
  if (!balances || !currency) return undefined;
  return (
    balances.find((balance) => balance.currencyCode === currency)?.available ?? amountOf(money(currency, 0n))
  );
}

const COVERS_CARD = { fontWeight: 600, '&::after': { content: '""', position: 'absolute', inset: 0 } };
const HELD = ['reserved', 'margin', 'collateral'] as const;

function Owed({ companyId }: { companyId: string }) {
  const t = useLedgerText();
  return useDebts(companyId)?.map(({ currency, amount }) => (
    <Alert key={currency} severity="warning">
      {t('owed', { amount: showMoney(amount, currency) })}
    </Alert>
  ));
}

/** Staff name the company. A client gets its own, and sees its debts above every screen. */
export function Balances({ companyId }: { companyId?: string }) {
  return (
    <>
      {companyId && <Owed companyId={companyId} />}
      <Cards companyId={companyId} />
    </>
  );
}

function Cards({ companyId }: { companyId?: string }) {
  const [t, format, pathTo] = [useLedgerText(), useFormat(), usePathTo()];
  const home = useTenant().baseCurrencyCode;
  const opacity = useIsLive() ? 1 : 0.6;
  const place = ({ currencyCode }: { currencyCode: string }) => (currencyCode === home ? '' : currencyCode);

  return (
    <WhenLoaded loaded={useRows(balancesFeed, { companyId })} rows={2}>
      {(balances) =>
        balances.length === 0 ? (
          <Empty>{t('none')}</Empty>
        ) : (
          <Box
            component="ul"
            aria-label={t('balances')}
            sx={{
              display: 'grid',
              gap: 1.5,
              gridTemplateColumns: 'repeat(auto-fill, minmax(250px, 1fr))',
              m: 0,
              p: 0,
              listStyle: 'none',
              opacity,
            }}
          >
            {balances
              .toSorted((a, b) => place(a).localeCompare(place(b)))
              .map(({ id, currencyCode, available, ...held }) => (
                <Paper
                  component="li"
                  variant="outlined"
                  key={id}
                  data-currency={currencyCode}
                  sx={{ p: 2, position: 'relative', '&:hover': { borderColor: 'primary.main' } }}
                >
                  <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
                    <Flag code={currencyCode} />
                    <Link
                      component={RouterLink}
                      to={
                        pathTo('transactions').replace(':currencyCode', currencyCode) +
                        (companyId ? `?companyId=${companyId}` : '')
                      }
                      aria-label={t('transactions', { currency: currencyCode })}
                      color="inherit"
                      underline="none"
                      sx={COVERS_CARD}
                    >
                      {currencyCode}
                    </Link>
                    <Typography variant="caption" color="textSecondary" sx={{ lineHeight: 1.2 }}>
                      {format.currency(currencyCode)}
                    </Typography>
                  </Stack>
                  <Typography sx={{ mt: 1, fontSize: '1.45rem', fontWeight: 650, overflowWrap: 'anywhere' }}>
                    {groupDigits(available)}
                  </Typography>
                  {HELD.filter((kind) => Number(held[kind]) > 0).map((kind) => (
                    <Typography key={kind} variant="body2" color="textSecondary">
                      {t(kind, { amount: showMoney(held[kind], currencyCode) })}
                    </Typography>
                  ))}
                </Paper>
              ))}
          </Box>
        )
      }
    </WhenLoaded>
  );
}
