import { Alert, Box, Stack, Typography } from '@mui/material';
import { z } from 'zod';
import {
  accountingFeed,
  connectCurrency,
  disconnectAccounting,
  disconnectCurrency,
  listProviderAccounts,
} from '#shared/modules/services/xero/contract';
import { date } from '#shared/contract/fields';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Flag } from '#console/ui/Flag';
import { SelectInput } from '#console/ui/form/fields';
import { NullableInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { mapLoaded } from '#console/platform/loaded';
import { ConnectionChip, XeroPanel, type Link } from './Connections';
import { useAccountingText } from './messages';

const schema = z.object({ providerAccountId: z.string().optional(), from: date.nullish() });

function Inputs({ currencyCode }: { currencyCode: string }) {
  const [t, accounts] = [useAccountingText(), useQuery(listProviderAccounts, {})];
  const options = mapLoaded(accounts, (all) => [
    { value: '', label: t('newAccount') },
    ...all
      .filter((each) => each.currencyCode === currencyCode)
      .map(({ providerAccountId: value, name: label }) => ({ value, label })),
  ]);
  return (
    <>
      <SelectInput name="providerAccountId" label={t('account')} options={options} />
      <NullableInput name="from" type="date" label={t('from')} helperText={t('fromHint')} />
    </>
  );
}

function ConnectCurrency({ currencyCode }: { currencyCode: string }) {
  const t = useAccountingText();
  return (
    <FormAction
      label={t('connect')}
      submitLabel={t('connect')}
      title={t('connectTitle', { currency: currencyCode })}
      done={t('requested')}
      schema={schema}
      defaults={{}}
      endpoint={connectCurrency}
      input={({ providerAccountId, from }) => ({
        params: { currencyCode },
        body: { providerAccountId, from: from ?? undefined },
      })}
    >
      <Inputs currencyCode={currencyCode} />
    </FormAction>
  );
}

function Currency({ link, currencyCode }: { link: Link; currencyCode: string }) {
  const [t, format] = [useAccountingText(), useFormat()];
  const {
    status = 'disconnected',
    syncedTo,
    problem,
  } = link.currencies.find((each) => each.currencyCode === currencyCode) ?? {};
  const mayEdit = useMay()(connectCurrency.access) && link.status === 'connected';
  return (
    <Stack
      role="group"
      aria-label={currencyCode}
      spacing={1}
      sx={{ py: 1.5, '& + &': { borderTop: 1, borderColor: 'divider' } }}
    >
      <Stack direction="row" sx={{ alignItems: 'center', gap: 1.5, flexWrap: 'wrap' }}>
        <Flag code={currencyCode} />
        <Box sx={{ flex: '1 1 150px' }}>
          <Typography sx={{ fontWeight: 600 }}>{currencyCode}</Typography>
          <Typography variant="body2" color="textSecondary">
            {syncedTo
              ? t('syncedTo', { day: format.date(syncedTo) })
              : status === 'connected'
                ? t('firstTonight')
                : format.currency(currencyCode)}
          </Typography>
        </Box>
        <ConnectionChip status={status} />
        {mayEdit && status === 'disconnected' && <ConnectCurrency currencyCode={currencyCode} />}
        {mayEdit && status === 'connected' && (
          <ConfirmAction
            label={t('disconnect')}
            title={t('disconnectTitle', { name: currencyCode })}
            done={t('status.disconnecting')}
            endpoint={disconnectCurrency}
            input={() => ({ params: { currencyCode } })}
          >
            <Typography>{t('disconnectHint')}</Typography>
          </ConfirmAction>
        )}
      </Stack>
      {problem && <Alert severity="error">{t(problem)}</Alert>}
    </Stack>
  );
}

function Details({ link }: { link: Link | undefined }) {
  const [t, may] = [useAccountingText(), useMay()];
  const balances = useRows(balancesFeed, { sort: 'creationTime' });
  const currencies = mapLoaded(balances, (wallets) => [
    ...new Set([...wallets, ...(link?.currencies ?? [])].map(({ currencyCode }) => currencyCode)),
  ]);
  return (
    <Stack spacing={2} sx={{ maxWidth: 640 }}>
      <XeroPanel link={link}>
        {may(disconnectAccounting.access) && link?.status !== 'disconnecting' && (
          <ConfirmAction
            tone="danger"
            label={t('disconnectXero')}
            title={t('disconnectTitle', { name: 'Xero' })}
            done={t('status.disconnecting')}
            endpoint={disconnectAccounting}
            input={() => ({})}
          >
            <Typography>{t('disconnectHint')}</Typography>
          </ConfirmAction>
        )}
      </XeroPanel>
      {link && link.status !== 'disconnected' && (
        <Panel title={t('currencies')}>
          <WhenLoaded loaded={currencies} rows={2}>
            {(codes) =>
              codes.length === 0 ? (
                <Empty>{t('noWallets')}</Empty>
              ) : (
                codes.map((currencyCode) => (
                  <Currency key={currencyCode} link={link} currencyCode={currencyCode} />
                ))
              )
            }
          </WhenLoaded>
        </Panel>
      )}
    </Stack>
  );
}

export function ManageXero() {
  return (
    <Page title={useAccountingText()('manageXero')}>
      <WhenLoaded loaded={useRows(accountingFeed, {})}>{([link]) => <Details link={link} />}</WhenLoaded>
    </Page>
  );
}
