import { useNavigate, useSearchParams } from 'react-router-dom';
import { announceDeposit } from '#shared/deposits/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { MoneyField } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useUiText } from '#console/ui/messages';
import { Page, Panel } from '#console/ui/Page';
import { useDepositText } from './messages';

export function AddMoney() {
  const [t, ui, navigate, pathTo] = [useDepositText(), useUiText(), useNavigate(), usePathTo()];
  const [params] = useSearchParams();
  const home = useTenant().baseCurrencyCode;
  const announce = useCommand(announceDeposit);
  const form = useContractForm(announceDeposit.body, {
    currencyCode: params.get('currency') ?? home,
    amount: params.get('amount') ?? '',
  });
  return (
    <Page title={t('addMoney')} subtitle={t('addHint')}>
      <Panel sx={{ maxWidth: 476 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            announce.run({ body }).then((deposit) => deposit && navigate(pathTo('deposit', deposit.id)))
          }
        >
          <CurrencyInput name="currencyCode" label={ui('currency')} />
          <MoneyField name="amount" label={ui('amount')} currency={form.watch('currencyCode')} />
          <Submit command={announce}>{t('getDetails')}</Submit>
        </Form>
      </Panel>
    </Page>
  );
}
