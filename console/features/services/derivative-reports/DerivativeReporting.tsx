import { Alert, Typography } from '@mui/material';
import { prepareReport, previewReport } from '#shared/modules/services/derivative-reports/contract';
import { MESSAGES } from '#shared/modules/services/derivative-reports/line';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { DownloadButton } from '#console/ui/DownloadButton';
import { SelectInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { Page } from '#console/ui/Page';
import { UrlTabs } from '#console/ui/UrlTabs';
import { Leis, Upis } from './Identifiers';
import { Lines } from './Lines';
import { Rejections } from './Rejections';
import { MESSAGE_NAMES, Reports } from './Reports';

const TITLES = {
  title: 'Derivative reporting',
  subtitle: "Forwards and options, with clients and providers, for a trade repository under ASIC's rules.",
};

function Prepare() {
  return (
    <>
      <DownloadButton endpoint={previewReport} input={{ query: {} }} fileName="preview.xml">
        Preview
      </DownloadButton>
      {useMay()(prepareReport.access) && (
        <FormAction
          label="Prepare a report"
          title="Prepare a report"
          submitLabel="Prepare"
          done={({ referenceNo, lineCount }) => `${referenceNo} is under Reports. Lines in it: ${lineCount}`}
          schema={prepareReport.body}
          defaults={{ message: 'trades' }}
          endpoint={prepareReport}
          input={(body) => ({ body })}
        >
          <SelectInput
            name="message"
            label="Of"
            options={MESSAGES.map((value) => ({ value, label: MESSAGE_NAMES[value] }))}
          />
          <Typography>
            It takes every line that is due and complete. Lodge one of each kind every business day.
          </Typography>
        </FormAction>
      )}
    </>
  );
}

export function DerivativeReporting() {
  if (useTenant().countryCode !== 'AU')
    return (
      <Page {...TITLES}>
        <Alert severity="info">Only tenants in Australia report derivatives.</Alert>
      </Page>
    );
  return (
    <Page {...TITLES} actions={<Prepare />}>
      <UrlTabs
        tabs={[
          { id: 'events', label: 'Deals', content: <Lines scope="events" /> },
          { id: 'daily', label: 'Valuations and collateral', content: <Lines scope="daily" /> },
          { id: 'reports', label: 'Reports', content: <Reports /> },
          { id: 'rejections', label: 'Rejections', content: <Rejections /> },
          { id: 'leis', label: 'LEIs', content: <Leis /> },
          { id: 'upis', label: 'UPIs', content: <Upis /> },
        ]}
      />
    </Page>
  );
}
