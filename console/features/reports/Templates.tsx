import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { downloadReportRun, removeTemplate, reportRunsFeed, templatesFeed } from '#shared/reports/contract';
import { wordsOf } from '#shared/text/words';
import { useMay } from '#console/platform/hooks/context';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { usePeriodText } from '#console/ui/PeriodPicker';

type Template = RowOf<typeof templatesFeed>;

const PeriodName = ({ period }: Template) => usePeriodText()(period);

function Actions({ id, name }: Template) {
  return (
    <>
      <ScreenButton to="report" query={{ template: id }}>
        Run
      </ScreenButton>
      <ScreenButton to="editTemplate" id={id}>
        Edit
      </ScreenButton>
      {useMay()(removeTemplate.access) && (
        <ConfirmAction
          label="Remove"
          title={`Remove "${name}"?`}
          done="Removed"
          tone="danger"
          endpoint={removeTemplate}
          input={() => ({ params: { id } })}
        >
          <Typography>Its schedule stops. The files that it has made are kept.</Typography>
        </ConfirmAction>
      )}
    </>
  );
}

const template = columnsFor<Template>();
const TEMPLATE_COLUMNS = [
  template.name('name', 'Name'),
  template.custom('dataset', 'Reports on', ({ dataset }) => wordsOf(dataset)),
  template.custom('period', 'Period', (row) => <PeriodName {...row} />, { minWidth: 180 }),
  template.custom('schedule', 'Schedule', ({ schedule }) => wordsOf(schedule)),
  template.moment('nextRun', 'Next run'),
  template.name('changedBy', 'Changed by'),
  template.actions((row) => <Actions {...row} />, 245),
];

const run = columnsFor<RowOf<typeof reportRunsFeed>>();
const RUN_COLUMNS = [
  run.moment('creationTime', 'Made'),
  run.name('name', 'Report'),
  run.date('from', 'From'),
  run.date('to', 'To'),
  run.number('rows', 'Rows'),
  run.text('problem', 'Problem', { flex: 3 }),
  run.actions(
    ({ id, fileName }) =>
      fileName && (
        <DownloadButton endpoint={downloadReportRun} input={{ params: { id } }} fileName={fileName}>
          Download
        </DownloadButton>
      ),
    140,
  ),
];

export function Templates() {
  return (
    <Page
      title="Report templates"
      subtitle="A scheduled report is made at 06:00, and its recipients are told."
      actions={
        <ScreenButton to="newTemplate" variant="contained">
          New template
        </ScreenButton>
      }
    >
      <FeedGrid
        name="Report templates"
        feed={templatesFeed}
        filter={{}}
        columns={TEMPLATE_COLUMNS}
        empty="No report has been saved yet."
      />
      {useMay()(reportRunsFeed.access) && (
        <>
          <Typography variant="h2">Made on schedule</Typography>
          <FeedGrid
            name="Scheduled reports"
            feed={reportRunsFeed}
            filter={{}}
            columns={RUN_COLUMNS}
            empty="Nothing has been made yet."
          />
        </>
      )}
    </Page>
  );
}
