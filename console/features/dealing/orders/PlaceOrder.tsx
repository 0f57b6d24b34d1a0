import { Alert, Typography } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import { z } from 'zod';
import { id } from '#shared/contract/fields';
import { DEALERS } from '#shared/modules/money/limits/contract';
import { checkOrderLimit, getTriggerRate, placeOrder } from '#shared/modules/dealing/orders/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useMay, useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { useAside } from '#console/platform/hooks/use-loaded';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import { pairBetween } from '../../market/pricing/ClientRates';
import { DealInputs, useDealDefaults } from '../../market/pricing/DealInputs';
import { ExpiryInputs, useExpiryDefaults, withoutBlankExpiry } from './ExpiryInputs';
import { useOrderText } from './messages';
import { OrderChart } from './OrderChart';
import { Outcome, RateInput, RateNow } from './OrderProposal';

const entered = z.custom<z.input<typeof placeOrder.body>>().transform(withoutBlankExpiry);
const clientForm = entered.pipe(placeOrder.body);
const staffForm = entered.pipe(placeOrder.body.safeExtend({ companyId: id.optional().pipe(id) }));

export function PlaceOrder() {
  const [t, navigate, pathTo, may] = [useOrderText(), useNavigate(), usePathTo(), useMay()];
  const isStaff = useServices().app === 'staff';
  const place = useCommand(placeOrder);
  const form = useContractForm(isStaff ? staffForm : clientForm, {
    ...useDealDefaults(),
    ...useExpiryDefaults(),
    rate: '',
  });
  const values = form.watch();
  const pair = pairBetween(values.sellCurrencyCode, values.buyCurrencyCode);

  const order = checkOrderLimit.query.safeParse(values).data;
  const limit = useAside(
    useQuery(checkOrderLimit, order && (!isStaff || order.companyId) ? { query: order } : null),
  );
  const query = getTriggerRate.query.safeParse(values).data;
  const trigger = useAside(useQuery(getTriggerRate, query ? { query } : null));

  return (
    <Page back title={t('place')} subtitle={isStaff ? "On a client's behalf." : t('hint')}>
      <Columns ratio={[1, 1]}>
        <Panel>
          <Form
            form={form}
            onSubmit={(body) =>
              place.run({ body }).then((placed) => placed && navigate(pathTo('order', placed.id)))
            }
          >
            {isStaff && <CompanyInput />}
            <DealInputs />
            <RateInput pair={pair} label={t('targetRate')} />
            <ExpiryInputs />
            {isStaff && (
              <>
                <TextInput name="internalNote" label="Internal note (optional)" />
                <CheckboxInput name="invisibleToClient" label="Invisible to the client" />
              </>
            )}
            <Facts>
              {pair && <RateNow pair={pair} sellCurrency={values.sellCurrencyCode} />}
              {order && <Outcome order={order} />}
              {trigger && (
                <Fact label={`Trigger, with a margin of ${trigger.margin}%`}>{trigger.triggerRate}</Fact>
              )}
            </Facts>
            {limit?.outcome === 'needsApproval' && <Alert severity="info">{t('needsApproval')}</Alert>}
            {limit?.detail && <Alert severity="warning">{limit.detail}</Alert>}
            {limit?.outcome === 'needsClientAuthorisation' && may(DEALERS) && (
              <CheckboxInput
                name="clientAuthorised"
                label="I confirm that the client has authorised this order"
              />
            )}
            {!isStaff && (
              <Typography variant="body2" color="textSecondary">
                {t('funding')}
              </Typography>
            )}
            <Submit command={place}>
              {t(limit?.outcome === 'needsApproval' ? 'sendForApproval' : 'confirm')}
            </Submit>
          </Form>
        </Panel>
        {pair && (
          <OrderChart
            pair={pair}
            proposed={
              order && { rate: trigger?.triggerRate ?? order.rate, label: t('targetRate'), inView: true }
            }
          />
        )}
      </Columns>
    </Page>
  );
}
