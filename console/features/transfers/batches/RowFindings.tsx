import { Typography } from '@mui/material';
import type { PreviewRow } from '#shared/modules/transfers/batches/contract';
import { ScreenLink } from '#console/ui/ScreenLink';
import { useBeneficiaryText } from '../beneficiaries/messages';
import { useBatchText } from './messages';

export type Findings = Pick<PreviewRow, 'duplicateOf' | 'repeatsLine' | 'payeeCheck'> &
  Partial<Pick<PreviewRow, 'checkedName' | 'changedDetails' | 'isChangeWaiting' | 'leftOut'>>;

/** What the company's records and the payee's bank say of a row. */
export function RowFindings({ row }: { row: Findings }) {
  const [t, payee] = [useBatchText(), useBeneficiaryText()];
  const { duplicateOf, repeatsLine, payeeCheck, checkedName, changedDetails: change } = row;
  const lines = [
    row.leftOut?.includes('hidden') && t('hidden'),
    duplicateOf && (
      <>
        {t(`repeatOf.${duplicateOf.kind}`)}{' '}
        <ScreenLink to={duplicateOf.kind} id={duplicateOf.id}>
          {duplicateOf.referenceNo}
        </ScreenLink>
      </>
    ),
    repeatsLine && t('sameAs', { line: repeatsLine }),
    payeeCheck !== 'match' &&
      payeeCheck !== 'notChecked' &&
      payee(`warn.${payeeCheck}`, { name: checkedName ?? '' }),
    change && payee('firstToChanged', { name: change.previousName, account: change.previousAccount }),
    row.isChangeWaiting && payee('changeWaits'),
  ];
  return lines.map(
    (line, index) =>
      line && (
        <Typography
          key={index}
          variant="body2"
          color="warning"
          sx={{ '& a': { textDecoration: 'underline' } }}
        >
          {line}
        </Typography>
      ),
  );
}
