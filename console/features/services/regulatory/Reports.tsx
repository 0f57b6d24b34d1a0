import { Typography } from '@mui/material';
import { z } from 'zod';
import type { RowOf } from '#shared/contract/feed';
import { date, text } from '#shared/contract/fields';
import type { RegimeContracts } from '#shared/modules/services/regulatory/contract';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { StatusChip } from '#console/ui/StatusChip';
import { CONTRACTS } from './transfer';

type Report = RowOf<RegimeContracts['reportsFeed']>;

const STATUSES = {
  prepared: { label: 'To lodge', tone: 'attention' },
  lodged: { label: 'Lodged', tone: 'good' },
  discarded: { label: 'Discarded', tone: 'ended' },
} as const;

const lodgement = z.object({ receiptNo: text(60), lodgedOn: date.or(z.literal('')) });
const correction = lodgement.extend({ lodgedOn: date, reason: text(200) });

const ReceiptInputs = ({ hint }: { hint?: string }) => (
  <>
    <TextInput name="receiptNo" label="The regulator's receipt number" />
    <TextInput
      name="lodgedOn"
      label="Lodged on"
      type="date"
      helperText={hint}
      slotProps={{ inputLabel: { shrink: true } }}
    />
  </>
);

function ReportActions({ regime, report }: { regime: Regime; report: Report }) {
  const { exportReport, lodgeReport, discardReport, correctReceipt } = CONTRACTS[regime];
  const [params, { referenceNo, allowedActions }] = [{ id: report.id }, report];
  return (
    <>
      <DownloadButton
        endpoint={exportReport}
        input={{ params, query: { format: 'regulator' } }}
        fileName={report.fileName}
      >
        {regime === 'ptr' ? 'goAML' : 'AUSTRAC'}
      </DownloadButton>
      <DownloadButton
        endpoint={exportReport}
        input={{ params, query: { format: 'xlsx' } }}
        fileName={`${referenceNo}.xlsx`}
      >
        XLSX
      </DownloadButton>
      {allowedActions.includes('discard') && (
        <ConfirmAction
          label="Discard"
          title={`Discard ${referenceNo}?`}
          done="Discarded"
          endpoint={discardReport}
          input={() => ({ params })}
        >
          <Typography>Do this only if the regulator has not accepted it. Its transfers stay due.</Typography>
        </ConfirmAction>
      )}
      {allowedActions.includes('lodge') && (
        <FormAction
          label="Lodged"
          title={`Record the lodgement of ${referenceNo}`}
          done="Lodgement recorded"
          schema={lodgement}
          defaults={{ receiptNo: '', lodgedOn: '' }}
          endpoint={lodgeReport}
          input={({ receiptNo, lodgedOn }) => ({
            params,
            body: { receiptNo, lodgedOn: lodgedOn || undefined },
          })}
        >
          <Typography>
            Its {report.lineCount} transfers become reported. After that, a change is a correction.
          </Typography>
          <ReceiptInputs hint="Leave it empty for today." />
        </FormAction>
      )}
      {allowedActions.includes('correctReceipt') && (
        <FormAction
          label="Correct receipt"
          title={`Correct the receipt of ${referenceNo}`}
          done="Corrected"
          schema={correction}
          defaults={{ receiptNo: report.receiptNo ?? '', lodgedOn: report.lodgedOn ?? '', reason: '' }}
          endpoint={correctReceipt}
          input={(body) => targetOf(report, body)}
        >
          <ReceiptInputs />
          <TextInput name="reason" label="Why" />
        </FormAction>
      )}
    </>
  );
}

function columnsOf(regime: Regime) {
  const column = columnsFor<Report>();
  return [
    column.moment('creationTime', 'Prepared'),
    column.reference('referenceNo'),
    column.number('lineCount', 'Transfers'),
    column.custom('status', 'Status', ({ status }) => <StatusChip {...STATUSES[status]} />, {
      minWidth: 120,
    }),
    column.text('receiptNo', 'Receipt', { flex: 2 }),
    column.date('lodgedOn', 'Lodged'),
    column.custom('lodgedBy', 'By', (report) => report.lodgedBy ?? report.preparedBy),
    column.actions((report) => <ReportActions regime={regime} report={report} />, 390),
  ];
}

const COLUMNS = { ifti: columnsOf('ifti'), ptr: columnsOf('ptr') };

export const ReportGrid = ({ regime }: { regime: Regime }) => (
  <FeedGrid
    name="Regulatory reports"
    feed={CONTRACTS[regime].reportsFeed}
    filter={{}}
    columns={COLUMNS[regime]}
    empty="No report has been prepared."
  />
);
