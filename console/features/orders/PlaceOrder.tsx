import { Typography } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import { exchange, roundRate } from '#shared/money/exchange';
import { amountOf, Decimal, parseMoney } from '#shared/money/money';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import type { BodyOf } from '#shared/contract/endpoint';
import { placeOrder } from '#shared/orders/contract';
import { fixedCurrencyOf } from '#shared/pricing/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { LiveRateFact, pairBetween } from '../pricing/ClientRates';
import { DealFacts } from '../pricing/DealFacts';
import { DealInputs, useDealDefaults } from '../pricing/DealInputs';
import { RateChart } from '../pricing/RateChart';
import { useOrderText } from './messages';

function Outcome({ order, pair }: { order: BodyOf<typeof placeOrder>; pair: Pair }) {
  const t = useOrderText();
  const rate = roundRate(pair, Decimal(order.rate), 'down');
  const { sell, buy } = exchange(parseMoney(order.amount, fixedCurrencyOf(order)), order.fixedSide, {
    pair,
    value: rate,
  });
  return (
    <DealFacts
      deal={{ ...order, currencyPair: pair, sellAmount: amountOf(sell), buyAmount: amountOf(buy) }}
      rate={rate}
      rateLabel={t('targetRate')}
    />
  );
}

export function PlaceOrder() {
  const [t, navigate, pathTo] = [useOrderText(), useNavigate(), usePathTo()];
  const place = useCommand(placeOrder);
  const form = useContractForm(placeOrder.body, { ...useDealDefaults(), rate: '' });
  const values = form.watch();
  const pair = pairBetween(values.sellCurrencyCode, values.buyCurrencyCode);
  const order = placeOrder.body.safeParse(values).data;

  return (
    <Page back title={t('place')} subtitle={t('hint')}>
      <Columns ratio={[1, 1]}>
        <Panel>
          <Form
            form={form}
            onSubmit={(body) =>
              place.run({ body }).then((placed) => placed && navigate(pathTo('order', placed.id)))
            }
          >
            <DealInputs />
            <TextInput
              name="rate"
              label={t('targetRate')}
              autoComplete="off"
              helperText={pair && t('rateHint', { base: baseOf(pair), counter: counterOf(pair) })}
              slotProps={{ htmlInput: { inputMode: 'decimal' } }}
            />
            <Facts>
              <LiveRateFact pair={pair} sellCurrency={values.sellCurrencyCode} />
              {order && pair && <Outcome order={order} pair={pair} />}
              <Fact label={t('expiry')}>{t('goodTillCancel')}</Fact>
            </Facts>
            <Typography variant="body2" color="textSecondary">
              {t('funding')}
            </Typography>
            <Submit command={place}>{t('confirm')}</Submit>
          </Form>
        </Panel>
        {pair && <RateChart pair={pair} />}
      </Columns>
    </Page>
  );
}
