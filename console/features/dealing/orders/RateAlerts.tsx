import { Button, Stack } from '@mui/material';
import { z } from 'zod';
import type { RowOf } from '#shared/contract/feed';
import { checkRateDecimals, currencyCode, rate } from '#shared/contract/fields';
import { counterOf, pairOf } from '#shared/money/pair';
import { cancelRateAlert, createRateAlert, rateAlertsFeed } from '#shared/modules/dealing/orders/contract';
import { checkDeal } from '#shared/modules/market/pricing/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand, useVersionedCommand } from '#console/platform/hooks/use-command';
import { showPair, useFormat } from '#console/platform/hooks/use-format';
import { targetOf } from '#console/ui/ConfirmAction';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { CommandFeedback, Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Columns, Page, Panel } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { pairBetween } from '../../market/pricing/ClientRates';
import { useDealDefaults } from '../../market/pricing/DealInputs';
import { usePricingText } from '../../market/pricing/messages';
import { useOrderText } from './messages';
import { OrderChart } from './OrderChart';
import { RateInput } from './OrderProposal';

const newAlert = z
  .object({ sellCurrencyCode: currencyCode, buyCurrencyCode: currencyCode, rate })
  .superRefine((alert, context) => {
    checkDeal({ ...alert, fixedSide: 'sell', amount: '1' }, context);
    checkRateDecimals(context, 'rate', alert.rate, pairOf(alert.sellCurrencyCode, alert.buyCurrencyCode));
  });

function AlertRow({ alert }: { alert: RowOf<typeof rateAlertsFeed> }) {
  const [t, format, may] = [useOrderText(), useFormat(), useMay()];
  const cancel = useVersionedCommand(cancelRateAlert);
  const remove = may(cancelRateAlert.access) && (
    <Button size="small" loading={cancel.pending} onClick={() => cancel.run(targetOf(alert, {}))}>
      {t('removeAlert')}
    </Button>
  );
  return (
    <>
      <ListRow
        flag={counterOf(alert.currencyPair)}
        title={t(`alert.${alert.direction}`, { pair: showPair(alert.currencyPair), rate: alert.rate })}
        subtitle={`${format.day(alert.creationTime)} · ${alert.userName}`}
        status={
          alert.reachedAt ? (
            <StatusChip tone="good" label={t('alert.reached', { at: format.shortMoment(alert.reachedAt) })} />
          ) : (
            remove
          )
        }
      />
      <CommandFeedback command={cancel} />
    </>
  );
}

export function RateAlerts() {
  const [t, pricing, may] = [useOrderText(), usePricingText(), useMay()];
  const create = useCommand(createRateAlert);
  const form = useContractForm(newAlert, { ...useDealDefaults(), rate: '' });
  const pair = pairBetween(...form.watch(['sellCurrencyCode', 'buyCurrencyCode']));

  async function submit(alert: z.output<typeof newAlert>) {
    const body = { currencyPair: pairOf(alert.sellCurrencyCode, alert.buyCurrencyCode), rate: alert.rate };
    if (await create.run({ body }, t('alertSet'))) form.reset({ ...alert, rate: '' });
  }

  return (
    <Page title={t('alerts')} subtitle={t('alertsHint')}>
      <Columns ratio={[1, 1]}>
        <Stack spacing={2}>
          {may(createRateAlert.access) && (
            <Panel>
              <Form form={form} onSubmit={submit}>
                <Stack direction={{ xs: 'column', sm: 'row' }} sx={{ gap: 2 }}>
                  <CurrencyInput name="sellCurrencyCode" label={pricing('sellCurrency')} sx={{ flex: 1 }} />
                  <CurrencyInput name="buyCurrencyCode" label={pricing('buyCurrency')} sx={{ flex: 1 }} />
                </Stack>
                <RateInput pair={pair} label={t('alertRate')} />
                <Submit command={create}>{t('setAlert')}</Submit>
              </Form>
            </Panel>
          )}
          <Panel>
            <LiveList
              feed={rateAlertsFeed}
              filter={{ status: ['watching', 'reached'] }}
              empty={t('noAlerts')}
            >
              {(alert) => <AlertRow alert={alert} />}
            </LiveList>
          </Panel>
        </Stack>
        {pair && <OrderChart pair={pair} alertsInView />}
      </Columns>
    </Page>
  );
}
