import { Alert, Stack, Typography } from '@mui/material';
import { useEffect } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { z } from 'zod';
import { beneficiariesFeed } from '#shared/beneficiaries/contract';
import { date } from '#shared/contract/fields';
import { conversionsFeed } from '#shared/conversions/contract';
import { amountOf, parseMoney } from '#shared/money/money';
import { CHARGE_TYPES, createPayment, PAYMENT_REASONS, previewPayment } from '#shared/payments/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { MoneyField, PickerInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { ProblemAlert } from '#console/ui/States';
import { useAvailable } from '../ledger/Balances';
import { useLedgerText } from '../ledger/messages';
import { usePaymentText } from './messages';

/** An empty date box means no date. */
const paymentForm = z
  .custom<z.input<typeof createPayment.body>>()
  .transform((values): typeof values => ({ ...values, paymentDate: values.paymentDate || undefined }))
  .pipe(createPayment.body);

function Shortfall({ total, available, currency }: { total: string; available: string; currency: string }) {
  const t = usePaymentText();
  const minor = parseMoney(total, currency).minor - parseMoney(available, currency).minor;
  if (minor <= 0n) return null;
  const amount = amountOf({ currency, minor });
  return (
    <Alert
      severity="warning"
      action={
        <ScreenButton to="convert" variant="text" query={{ buy: currency, amount }}>
          {t('buyIt')}
        </ScreenButton>
      }
    >
      {t('walletShort', { amount: showMoney(amount, currency) })}
    </Alert>
  );
}

export function Pay() {
  const [t, ledger, navigate, pathTo, may] = [
    usePaymentText(),
    useLedgerText(),
    useNavigate(),
    usePathTo(),
    useMay(),
  ];
  const [params] = useSearchParams();
  const create = useCommand(createPayment);
  const form = useContractForm(paymentForm, {
    chargeType: 'SHA',
    beneficiaryId: params.get('beneficiary') ?? undefined,
    conversionId: params.get('conversion') ?? undefined,
    amount: '',
  });
  const { beneficiaryId, conversionId, amount, paymentDate } = form.watch();
  const format = useFormat();

  const beneficiaries = useRows(beneficiariesFeed, { sort: 'name', limit: 5000 }).value ?? [];
  const unsettled = useRows(
    conversionsFeed,
    may(conversionsFeed.access) ? { status: ['processing', 'overdue'] } : null,
  ).value;
  const beneficiary = beneficiaries.find(({ id }) => id === beneficiaryId);
  const conversion = unsettled?.find(({ id }) => id === conversionId);
  const currency = beneficiary?.currencyCode ?? conversion?.buyCurrencyCode;
  const available = useAvailable(currency);
  const query = previewPayment.query.safeParse({ currencyCode: beneficiary?.currencyCode, amount }).data;
  const { value: preview, problem } = useQuery(previewPayment, query ? { query } : null);

  // The currency is the beneficiary's, and a conversion that has settled meanwhile has put its money in the wallet.
  const hasSettled = conversionId !== undefined && unsettled !== undefined && !conversion;
  useEffect(() => form.setValue('currencyCode', currency ?? ''), [form, currency]);
  useEffect(() => void (hasSettled && form.setValue('conversionId', undefined)), [form, hasSettled]);

  const payees = beneficiaries
    .filter((each) => !conversion || each.currencyCode === conversion.buyCurrencyCode)
    .map((each) => ({
      value: each.id,
      label: each.name,
      flag: each.countryCode,
      detail: [each.nickname, each.currencyCode].filter(Boolean).join(' · '),
    }));
  const sources = (unsettled ?? [])
    .filter((each) => !beneficiary || each.buyCurrencyCode === beneficiary.currencyCode)
    .map((each) => ({
      value: each.id,
      label: t('conversion', {
        reference: each.referenceNo,
        amount: showMoney(each.buyAmount, each.buyCurrencyCode),
      }),
    }));

  return (
    <Page title={t('pay')} actions={<ScreenButton to="addBeneficiary">{t('addBeneficiary')}</ScreenButton>}>
      <Form
        form={form}
        onSubmit={(body) =>
          create.run({ body }).then((payment) => payment && navigate(pathTo('payment', payment.id)))
        }
      >
        <Columns ratio={[1, 1]}>
          <Panel>
            <Stack spacing={2}>
              <PickerInput name="beneficiaryId" label={t('beneficiary')} options={payees} />
              <MoneyField name="amount" label={t('theyGet')} currency={currency} />
              <SelectInput
                name="conversionId"
                label={t('payFrom')}
                options={[{ value: '', label: t('wallet') }, ...sources]}
                helperText={
                  !conversion &&
                  currency &&
                  available &&
                  ledger('available', { amount: showMoney(available, currency) })
                }
              />
              <SelectInput
                name="reason"
                label={t('reason')}
                options={PAYMENT_REASONS.map((value) => ({ value, label: t(`reason.${value}`) }))}
              />
              <TextInput
                name="paymentDate"
                type="date"
                label={t('paymentDate')}
                helperText={t('paymentDateHint')}
                slotProps={{ inputLabel: { shrink: true } }}
              />
              <SelectInput
                name="chargeType"
                label={t('chargeType')}
                options={CHARGE_TYPES.map((value) => ({ value, label: t(`charge.${value}`) }))}
              />
              <TextInput name="reference" label={t('reference')} helperText={t('optional')} />
              <TextInput name="invoiceNumber" label={t('invoice')} helperText={t('optional')} />
            </Stack>
          </Panel>
          <Panel title={t('summary')}>
            <Stack spacing={2}>
              {beneficiary && preview ? (
                <Facts>
                  <Fact label={t('beneficiary')}>{beneficiary.name}</Fact>
                  <Fact label={t('bank')}>{`${beneficiary.bankName} ${beneficiary.accountNumber}`}</Fact>
                  <Fact label={t('theyGet')}>{showMoney(preview.amount, beneficiary.currencyCode)}</Fact>
                  <Fact label={t('fee')}>{showMoney(preview.fee, beneficiary.currencyCode)}</Fact>
                  <Fact label={t('total')} strong>
                    {showMoney(preview.total, beneficiary.currencyCode)}
                  </Fact>
                  <Fact label={t('leaves')}>
                    {paymentDate && date.safeParse(paymentDate).success
                      ? format.date(paymentDate)
                      : t(conversion ? 'afterConversion' : 'afterChecks')}
                  </Fact>
                </Facts>
              ) : (
                <Typography color="textSecondary">{t('summaryHint')}</Typography>
              )}
              {preview && currency && available && !conversion && !create.pending && (
                <Shortfall total={preview.total} available={available} currency={currency} />
              )}
              {preview?.needsApproval && <Alert severity="info">{t('needsApproval')}</Alert>}
              <ProblemAlert problem={problem} />
              <Submit command={create} disabled={query !== undefined && !preview}>
                {t(preview?.needsApproval ? 'sendForApproval' : 'confirm')}
              </Submit>
            </Stack>
          </Panel>
        </Columns>
      </Form>
    </Page>
  );
}
