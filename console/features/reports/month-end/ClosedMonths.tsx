import { Box, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { downloadPack, nameOfMonth, type closedMonthsFeed } from '#shared/reports/month-end';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';

type Closing = RowOf<typeof closedMonthsFeed>;

const Download = ({ id, packName, children }: Pick<Closing, 'id' | 'packName'> & { children: string }) => (
  <DownloadButton endpoint={downloadPack} input={{ params: { id } }} fileName={packName}>
    {children}
  </DownloadButton>
);

export function ClosedMonth(closing: Closing) {
  const { month, profit, currencyCode, closedBy, creationTime, note, warnings } = closing;
  return (
    <Panel
      title={`${nameOfMonth(month)} is closed`}
      action={<Download {...closing}>Download the audit pack</Download>}
    >
      <Facts>
        <Fact label="Profit" strong>
          {showMoney(profit, currencyCode)}
        </Fact>
        <Fact label="Closed">{`${useFormat().moment(creationTime)} by ${closedBy}`}</Fact>
        <Fact label="Note for the auditor">{note}</Fact>
        <Fact label="Fingerprint of the signing key" copyable>
          {closing.fingerprint}
        </Fact>
        <Fact label="SHA-256 of the pack" copyable>
          {closing.packSha256}
        </Fact>
      </Facts>
      <Typography variant="body2" color="textSecondary">
        An auditor checks it with <code>crossrate verify --pack FILE --fingerprint FINGERPRINT</code>. Give
        them the fingerprint apart from the file.
      </Typography>
      {warnings.length > 0 && (
        <>
          <Typography variant="h2" component="h3" sx={{ mt: 2 }}>
            Warnings that were acknowledged
          </Typography>
          <Box component="ul" sx={{ my: 0.5, pl: 2.5 }}>
            {warnings.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </Box>
        </>
      )}
    </Panel>
  );
}

export function ClosedMonths({ closings }: { closings: readonly Closing[] }) {
  const format = useFormat();
  return (
    <Panel title="Closed months">
      <PlainTable
        name="Closings of months"
        headers={['Month', 'Status', 'Closed by', 'Closed at', 'Warnings', 'Profit', 'Audit pack']}
        figuresFrom={4}
        rows={closings.map((closing) => [
          <ScreenLink key="month" to="monthEnd" query={{ month: closing.month }}>
            {nameOfMonth(closing.month)}
          </ScreenLink>,
          closing.status === 'closed' ? (
            <StatusChip label="Closed" tone="good" />
          ) : (
            <StatusChip label="Void: the clock was ahead" tone="ended" />
          ),
          closing.closedBy,
          format.moment(closing.creationTime),
          closing.warnings.length,
          showMoney(closing.profit, closing.currencyCode),
          <Download key="pack" {...closing}>
            Download
          </Download>,
        ])}
      />
    </Panel>
  );
}
