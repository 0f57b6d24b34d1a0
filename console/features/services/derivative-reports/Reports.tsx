import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/services/derivative-reports/contract';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { TextInput } from '#console/ui/form/fields';
import { NullableInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { StatusChip } from '#console/ui/StatusChip';

type Report = RowOf<typeof contract.reportsFeed>;

export const MESSAGE_NAMES = { trades: 'Deals and valuations', collateral: 'Collateral' };

const STATUSES = {
  prepared: { label: 'To lodge', tone: 'attention' },
  lodged: { label: 'Lodged', tone: 'good' },
  discarded: { label: 'Discarded', tone: 'ended' },
} as const;

function Actions({ report }: { report: Report }) {
  const { id, referenceNo, allowedActions: allowed, receiptNo, lodgedOn } = report;
  return (
    <>
      <DownloadButton
        endpoint={contract.exportReport}
        input={{ params: { id } }}
        fileName={`${referenceNo}.xml`}
      >
        XML
      </DownloadButton>
      {allowed.includes('discard') && (
        <ConfirmAction
          label="Discard"
          title={`Discard ${referenceNo}?`}
          done="Discarded"
          endpoint={contract.discardReport}
          input={() => ({ params: { id } })}
        >
          <Typography>
            Do this only if the trade repository has not had it. Its lines are due again.
          </Typography>
        </ConfirmAction>
      )}
      {(allowed.includes('lodge') || allowed.includes('correctReceipt')) && (
        <FormAction
          label={allowed.includes('lodge') ? 'Lodged' : 'Correct receipt'}
          title={`Record the lodgement of ${referenceNo}`}
          done="Lodgement recorded"
          schema={contract.lodgeReport.body}
          defaults={{ receiptNo: receiptNo ?? '', lodgedOn }}
          endpoint={contract.lodgeReport}
          input={(body) => targetOf(report, body)}
        >
          <TextInput name="receiptNo" label="The repository's receipt" />
          <NullableInput
            name="lodgedOn"
            type="date"
            label="Lodged on"
            helperText="Left empty, it is today."
          />
        </FormAction>
      )}
    </>
  );
}

const column = columnsFor<Report>();
const COLUMNS = [
  column.moment('creationTime', 'Prepared'),
  column.reference('referenceNo'),
  column.custom('message', 'Holds', ({ message }) => MESSAGE_NAMES[message], { minWidth: 150 }),
  column.number('lineCount', 'Lines'),
  column.custom('status', 'Status', ({ status }) => <StatusChip {...STATUSES[status]} />, { minWidth: 110 }),
  column.text('receiptNo', 'Receipt'),
  column.date('lodgedOn', 'Lodged'),
  column.actions((report) => <Actions report={report} />, 250),
];

export const Reports = () => (
  <FeedGrid
    name="Derivative reports"
    feed={contract.reportsFeed}
    filter={{}}
    columns={COLUMNS}
    empty="No report has been prepared."
  />
);
