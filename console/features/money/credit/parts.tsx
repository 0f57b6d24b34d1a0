import type { ReplyOf } from '#shared/contract/endpoint';
import type { LoanStatus, previewDrawdown } from '#shared/modules/money/credit/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Fact } from '#console/ui/Facts';
import { StatusChip } from '#console/ui/StatusChip';
import { useCreditText } from './messages';

const TONES = { active: 'progress', overdue: 'bad', repaid: 'good', cancelled: 'ended' } as const;

export function LoanStatusChip({ status }: { status: LoanStatus }) {
  return <StatusChip label={useCreditText()(`status.${status}`)} tone={TONES[status]} />;
}

export function LoanTerms({ terms }: { terms: Omit<ReplyOf<typeof previewDrawdown>, 'maxTenorWeeks'> }) {
  const [t, format] = [useCreditText(), useFormat()];
  return (
    <>
      {(['principal', 'margin', 'fee'] as const).map((key) => (
        <Fact key={key} label={t(key)}>
          {showMoney(terms[key], terms.currencyCode)}
        </Fact>
      ))}
      <Fact label={t('interestRate')}>{t('aYear', { percent: terms.interestPercent })}</Fact>
      <Fact label={t('penaltyRate')}>{t('aYear', { percent: terms.penaltyPercent })}</Fact>
      <Fact label={t('startDate')}>{format.date(terms.startDate)}</Fact>
      <Fact label={t('dueDate')}>{format.date(terms.dueDate)}</Fact>
    </>
  );
}
