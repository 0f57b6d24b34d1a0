import { Alert, Stack, Typography } from '@mui/material';
import { useFormContext } from 'react-hook-form';
import type { z } from 'zod';
import type { beneficiariesFeed } from '#shared/modules/transfers/beneficiaries/contract';
import type { RowOf } from '#shared/contract/feed';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { previewPayment, type createPayment } from '#shared/modules/transfers/payments/contract';
import { useMay } from '#console/platform/hooks/context';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { CheckboxInput } from '#console/ui/form/fields';
import { Submit } from '#console/ui/form/Form';
import { Notice } from '#console/ui/Notice';
import { Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Loading } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { ReadFailure } from '#console/ui/States';
import { ChangeWaiting, FirstToChangedDetails } from '../beneficiaries/DetailsNotices';
import { PayeeCheckChip, PayeeWarning } from '../beneficiaries/PayeeCheck';
import { usePaymentText } from './messages';
import type { Payment } from './PaymentFacts';
export type PaymentInput = z.input<typeof createPayment.body>;

function Shortfall({ total, available, currency }: { total: string; available: string; currency: string }) {
  const t = usePaymentText();
  const minor = parseMoney(total, currency).minor - parseMoney(available, currency).minor;
  if (minor <= 0n) return null;
  const amount = amountOf({ currency, minor });
  return (
    <Notice
      severity="warning"
      action={
        <ScreenButton to="convert" variant="text" query={{ buy: currency, amount }}>
          {t('buyIt')}
        </ScreenButton>
      }
    >
      {t('walletShort', { amount: showMoney(amount, currency) })}
    </Notice>
  );
}

interface SummaryProps {
  readonly beneficiary: RowOf<typeof beneficiariesFeed> | undefined;
  readonly command: CommandStatus;
  readonly amending?: Payment;
}

/** The fee, what arrives and when, and every warning, before the payment is confirmed. */
export function PaymentSummary({ beneficiary, command, amending }: SummaryProps) {
  const [t, format, may] = [usePaymentText(), useFormat(), useMay()];
  const { conversionIds = [], companyId, ...terms } = useFormContext<PaymentInput>().watch();
  const query =
    beneficiary && !beneficiary.awaitsApproval
      ? previewPayment.query.safeParse({ ...terms, companyId, amending: amending?.id }).data
      : undefined;
  const read = useQuery(
    previewPayment,
    query
      ? { query: { ...query, includesFee: undefined, fromConversions: String(conversionIds.length > 0) } }
      : null,
  );

  const preview = read.state === 'ready' ? read.value : undefined;

  const currency = beneficiary?.currencyCode ?? '';
  const isFromWallet = beneficiary !== undefined && conversionIds.length === 0 && !amending;
  const balances = useAside(
    useRows(balancesFeed, isFromWallet && may(balancesFeed.access) ? { companyId } : null),
  );
  const available =
    beneficiary &&
    balances &&
    (balances.find((each) => each.currencyCode === currency)?.available ?? amountOf(money(currency, 0n)));
  const isRequest = amending?.status === 'systemProcessing';
  const isDated = preview?.isDelayed || terms.paymentDate;

  return (
    <Panel title={t('summary')} sx={{ position: { md: 'sticky' }, top: 16 }}>
      <Stack spacing={2}>
        {beneficiary && preview ? (
          <Facts>
            <Fact label={t('beneficiary')}>{beneficiary.name}</Fact>
            <Fact label={t('bank')}>{`${beneficiary.bankName} ${beneficiary.accountNumber}`}</Fact>
            <Fact label={t('payeeCheck')}>
              <PayeeCheckChip result={beneficiary.payeeCheck} />
            </Fact>
            <Fact label={t('theyGet')}>{showMoney(preview.amount, currency)}</Fact>
            <Fact label={t('fee')}>{showMoney(preview.fee, currency)}</Fact>
            <Fact label={t('total')} strong>
              {showMoney(preview.total, currency)}
            </Fact>
            <Fact label={t('inWallet')}>{isFromWallet && available && showMoney(available, currency)}</Fact>
            <Fact label={t('leaves')}>
              {isDated && preview.sendDate
                ? format.date(preview.sendDate)
                : t(conversionIds.length > 0 ? 'afterConversion' : 'afterChecks')}
            </Fact>
          </Facts>
        ) : read.state === 'loading' ? (
          <Loading rows={4} />
        ) : (
          <Typography color="textSecondary">{t('summaryHint')}</Typography>
        )}
        {beneficiary && <ChangeWaiting beneficiary={beneficiary} />}
        <FirstToChangedDetails change={preview?.changedDetails} />
        {beneficiary && <PayeeWarning beneficiary={beneficiary} />}
        {preview?.isDelayed && <Alert severity="info">{t('delayed')}</Alert>}
        {preview?.duplicateOf && (
          <Notice
            severity="warning"
            action={
              <ScreenButton to={preview.duplicateOf.kind} id={preview.duplicateOf.id} variant="text">
                {t('view')}
              </ScreenButton>
            }
          >
            {t('likelyDuplicate', { reference: preview.duplicateOf.referenceNo })}
          </Notice>
        )}
        {preview && isFromWallet && available && !command.pending && (
          <Shortfall total={preview.total} available={available} currency={currency} />
        )}
        {preview?.needsApproval && (
          <Alert severity="info">{t(preview.isRedirected ? 'needsAdmin' : 'needsApproval')}</Alert>
        )}
        {preview?.needsClientAuthorisation && (
          <CheckboxInput
            name="clientAuthorised"
            label="The client has authorised a payment above its limit (dealers only)"
          />
        )}
        {amending && <Alert severity="info">{t(isRequest ? 'amendIsRequest' : 'amendVoids')}</Alert>}
        <ReadFailure loaded={read} />
        <Submit command={command} disabled={beneficiary?.awaitsApproval || (query !== undefined && !preview)}>
          {t(
            isRequest
              ? 'askToAmend'
              : preview?.needsApproval
                ? 'sendForApproval'
                : amending
                  ? 'saveChanges'
                  : 'confirm',
          )}
        </Submit>
      </Stack>
    </Panel>
  );
}
