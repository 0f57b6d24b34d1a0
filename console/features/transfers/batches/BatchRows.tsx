import { Box, Pagination, Stack, Typography } from '@mui/material';
import { useState, type ReactNode } from 'react';
import type { PreviewRow } from '#shared/modules/transfers/batches/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { StatusChip } from '#console/ui/StatusChip';
import { PayeeCheckChip } from '../beneficiaries/PayeeCheck';
import { useBatchText } from './messages';
import { RowFindings, type Findings } from './RowFindings';

const PAGE_ROWS = 20;

interface ShownRow extends Findings {
  readonly line: number;
  readonly beneficiaryName: string;
  readonly accountNumber: string;
  readonly currencyCode: string;
  readonly amount: string | null;
  readonly paymentDate: string | null;
  readonly isNewBeneficiary: boolean;
  readonly bankCode?: string;
  readonly values?: PreviewRow['values'];
  readonly invalidFields?: PreviewRow['invalidFields'];
  readonly errors?: readonly string[];
}

const isInvalid = (row: ShownRow, field: PreviewRow['invalidFields'][number]) =>
  row.invalidFields?.includes(field);

/** A batch's rows before they are payments, a page at a time. */
export function BatchRows<Row extends ShownRow>({
  rows,
  actionOf,
  choicesOf,
}: {
  rows: readonly Row[];
  actionOf?: (row: Row) => ReactNode;
  choicesOf?: (row: Row) => ReactNode;
}) {
  const [t, format] = [useBatchText(), useFormat()];
  const [wanted, setPage] = useState(1);
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const page = Math.min(wanted, pages);

  return (
    <>
      <Box component="ul" sx={{ m: 0, p: 0, listStyle: 'none' }}>
        {rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((row) => (
          <Stack
            component="li"
            key={row.line}
            direction="row"
            sx={{ gap: 1, py: 1, alignItems: 'flex-start', borderTop: 1, borderColor: 'divider' }}
          >
            <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
              <Stack direction="row" sx={{ justifyContent: 'space-between', columnGap: 2, flexWrap: 'wrap' }}>
                <Typography sx={{ fontWeight: 600 }}>{row.beneficiaryName}</Typography>
                <Typography sx={{ fontWeight: 600 }}>
                  {row.amount &&
                    !isInvalid(row, 'amount') &&
                    !isInvalid(row, 'currencyCode') &&
                    showMoney(row.amount, row.currencyCode)}
                </Typography>
              </Stack>
              <Typography variant="body2" color="textSecondary">
                {[
                  t('row', { line: row.line }),
                  `${row.values?.bankCode ?? row.bankCode ?? ''} ${row.accountNumber}`.trim(),
                  row.values?.invoiceNumber,
                  !isInvalid(row, 'paymentDate') &&
                    (row.paymentDate ? format.date(row.paymentDate) : t('today')),
                ]
                  .filter(Boolean)
                  .join(' · ')}{' '}
                {row.isNewBeneficiary && <StatusChip tone="progress" label={t('newBeneficiary')} />}{' '}
                {!row.errors?.length && <PayeeCheckChip result={row.payeeCheck} />}{' '}
                {!!row.leftOut?.length && <StatusChip tone="attention" label={t('leftOut')} />}
              </Typography>
              <RowFindings row={row} />
              {row.errors?.map((error) => (
                <Typography key={error} variant="body2" color="error">
                  {error}
                </Typography>
              ))}
              {choicesOf?.(row)}
            </Box>
            {actionOf?.(row)}
          </Stack>
        ))}
      </Box>
      {pages > 1 && (
        <Pagination
          size="small"
          count={pages}
          page={page}
          onChange={(_, next) => setPage(next)}
          sx={{ mt: 1 }}
        />
      )}
    </>
  );
}
