import { Alert } from '@mui/material';
import { Navigate, useNavigate } from 'react-router-dom';
import { z } from 'zod';
import { limitRefusals } from '#shared/modules/money/limits/contract';
import { amendOrder, checkOrderLimit } from '#shared/modules/dealing/orders/contract';
import { fixedCurrencyOf } from '#shared/modules/market/pricing/contract';
import { usePathTo } from '#console/platform/app-definition';
import { Facts } from '#console/ui/Facts';
import { CheckboxInput, MoneyField } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { useUiText } from '#console/ui/messages';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ExpiryInputs, useExpiryDefaults, withoutBlankExpiry } from './ExpiryInputs';
import { LiveOrder } from './LiveOrder';
import { useOrderText } from './messages';
import { isForStaff, type Order } from './order';
import { OrderFacts } from './OrderFacts';
import { Outcome, RateInput } from './OrderProposal';

const amendment = z
  .custom<z.input<typeof amendOrder.body>>()
  .transform(withoutBlankExpiry)
  .pipe(amendOrder.body);

function Amend({ order }: { order: Order }) {
  const [t, ui, navigate, pathTo] = [useOrderText(), useUiText(), useNavigate(), usePathTo()];
  const amount = order.fixedSide === 'sell' ? order.sellAmount : order.buyAmount;
  // The desk's steps move the version too, and only a colleague's amendment could be overwritten.
  const [form, amend] = useEditForm(amendOrder, { version: order.version, isShared: true }, amendment, {
    amount,
    rate: order.rate,
    ...useExpiryDefaults(order),
  });
  const values = form.watch();
  const amended = checkOrderLimit.query.safeParse({ ...order, ...values }).data;
  const isRequest = order.withDesk && !isForStaff(order);
  const asksAuthorisation =
    amend.problem?.code === limitRefusals.clientAuthorisationNeeded.code || values.clientAuthorised;

  const back = pathTo('order', order.id);

  async function submit(body: z.output<typeof amendment>) {
    if (await amend.run({ params: { id: order.id }, body })) await navigate(back, { replace: true });
  }

  if (!order.allowedActions.includes('amend')) return <Navigate to={back} replace />;
  return (
    <Page back title={t('amendTitle', { reference: order.referenceNo })}>
      <Columns ratio={[1, 1]}>
        <Panel>
          <Form form={form} onSubmit={submit}>
            <MoneyField name="amount" label={ui('amount')} currency={fixedCurrencyOf(order)} />
            <RateInput pair={order.currencyPair} label={t('targetRate')} />
            <ExpiryInputs />
            <Facts>{amended && <Outcome order={amended} />}</Facts>
            {isRequest && <Alert severity="info">{t('withDesk')}</Alert>}
            {asksAuthorisation && (
              <CheckboxInput
                name="clientAuthorised"
                label="I confirm that the client has authorised this order"
              />
            )}
            <Submit command={amend}>{t(isRequest ? 'askToAmend' : 'amendSave')}</Submit>
          </Form>
        </Panel>
        <Panel title={t('asItStands')}>
          <Facts>
            <OrderFacts order={order} />
          </Facts>
        </Panel>
      </Columns>
    </Page>
  );
}

export function AmendOrder() {
  return <LiveOrder>{(order) => <Amend order={order} />}</LiveOrder>;
}
