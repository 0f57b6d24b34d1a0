import { Alert } from '@mui/material';
import { useNavigate, useSearchParams } from 'react-router-dom';
import {
  announceDeposit,
  CLIENT_METHODS,
  listDepositMethods,
} from '#shared/modules/transfers/deposits/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useServices, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { MoneyField, SelectInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useUiText } from '#console/ui/messages';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import { useDepositText } from './messages';
import { Reminder } from './Reminder';

/** Staff use it too, for a client whom they pick. */
export function AddMoney() {
  const [t, ui, navigate, pathTo] = [useDepositText(), useUiText(), useNavigate(), usePathTo()];
  const [params] = useSearchParams();
  const isStaff = useServices().app === 'staff';
  const announce = useCommand(announceDeposit);
  const home = useTenant().baseCurrencyCode;
  const form = useContractForm(announceDeposit.body, {
    currencyCode: params.get('currency') ?? home,
    amount: params.get('amount') ?? '',
    method: CLIENT_METHODS.find((each) => each === params.get('method')) ?? 'wireTransfer',
  });
  const { companyId, currencyCode, method: chosen } = form.watch();
  const ways = useQuery(
    listDepositMethods,
    currencyCode && (companyId || !isStaff) ? { query: { companyId, currencyCode } } : null,
  );
  const offered = useAside(ways);
  // Until the ways are known, a direct debit that was chosen would be announced as a transfer.
  const isUnknown = ways.state === 'loading' || ways.state === 'failed';
  const methods = offered?.length ? offered : (['wireTransfer'] as const);
  const method = methods.find((each) => each === chosen) ?? 'wireTransfer';

  return (
    <Page
      back={isStaff}
      title={isStaff ? 'New deposit for a client' : t('addMoney')}
      subtitle={isStaff ? 'The client is told. Nothing is credited until the money arrives.' : t('addHint')}
    >
      <Panel sx={{ maxWidth: 476 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            announce
              .run({ body: { ...body, method } })
              .then((deposit) => deposit && navigate(pathTo('deposit', deposit.id)))
          }
        >
          {isStaff && <CompanyInput />}
          <CurrencyInput name="currencyCode" label={ui('currency')} />
          <MoneyField name="amount" label={ui('amount')} currency={currencyCode} />
          {methods.length > 1 && (
            <SelectInput
              name="method"
              label={t(isStaff ? 'methodUsed' : 'method')}
              options={methods.map((value) => ({ value, label: t(`method.${value}`) }))}
            />
          )}
          {offered?.length === 0 ? (
            <Alert severity="warning">{t('notAccepted')}</Alert>
          ) : (
            !isUnknown && <Reminder method={method} currency={currencyCode} />
          )}
          <Submit command={announce} disabled={isUnknown || offered?.length === 0}>
            {t(method === 'directDebit' ? 'askForDebit' : 'getDetails')}
          </Submit>
          {!isStaff &&
            home === 'AUD' &&
            currencyCode === 'AUD' &&
            offered?.includes('directDebit') === false && (
              <ScreenButton to="fundingAccount" variant="text">
                {t('setUpDebit')}
              </ScreenButton>
            )}
        </Form>
      </Panel>
    </Page>
  );
}
