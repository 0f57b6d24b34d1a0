import { Alert } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  answerEnquiry,
  attachToEnquiry,
  downloadEnquiryFile,
  enquiriesFeed,
  type Owner,
} from '#shared/modules/compliance/monitoring/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { Attachments } from '#console/ui/Attachments';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { Timeline } from '#console/ui/Timeline';
import { amountOn, STEP_NAMES } from './alert';

type Enquiry = RowOf<typeof enquiriesFeed>;

const OWNERS: Record<Owner, { label: string; tone: Tone }> = {
  sales: { label: 'With sales', tone: 'attention' },
  compliance: { label: 'With compliance', tone: 'ended' },
};

const questionOf = ({ timeline }: Enquiry) => timeline.findLast(({ step }) => step === 'sentToSales')?.note;

const column = columnsFor<Enquiry>();

const COLUMNS = [
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.reference('subjectReferenceNo', 'About'),
  column.money('amount', 'Amount', (row) => row.currencyCode ?? ''),
  column.custom('version', 'Question', questionOf, { flex: 4, sortable: false }),
  column.custom('owner', 'Status', ({ owner }) => <StatusChip {...OWNERS[owner]} />, { flex: 0, width: 160 }),
];

export function EnquiryGrid() {
  const url = useUrlFilter<Owner>(['sales', 'compliance'], ['sales']);
  return (
    <Page title="Compliance questions" subtitle="What compliance needs to know from your clients.">
      <FilterBar url={url} labelOf={(owner) => OWNERS[owner].label} />
      <FeedGrid
        name="Compliance questions"
        feed={enquiriesFeed}
        filter={url.filter}
        columns={COLUMNS}
        opens="enquiry"
        empty="Compliance has no questions for you."
      />
    </Page>
  );
}

function Detail({ enquiry }: { enquiry: Enquiry }) {
  const [answer, attach] = [useCommand(answerEnquiry), useCommand(attachToEnquiry)];
  const form = useContractForm(answerEnquiry.body, { comment: '', handBack: true });
  const params = { id: enquiry.id };
  const { subjectKind: kind } = enquiry;
  const mayReply = enquiry.allowedActions.includes('reply');
  return (
    <DetailLayout
      title={`A question about ${enquiry.companyName}`}
      referenceNo={enquiry.referenceNo}
      status={<StatusChip {...OWNERS[enquiry.owner]} />}
      aside={<Timeline entries={enquiry.timeline} labelOf={(step) => STEP_NAMES[step]} />}
    >
      <Alert severity="warning">
        Ask as a matter of routine. Do not tell the client that compliance is looking at anything.
      </Alert>
      <Panel title="Question">
        <Facts>
          <Fact label="Compliance asks" strong>
            {questionOf(enquiry)}
          </Fact>
          <Fact label="About">
            {kind === 'payment' || kind === 'deposit' ? (
              <ScreenLink to={kind} id={enquiry.subjectId}>
                {enquiry.subjectReferenceNo}
              </ScreenLink>
            ) : (
              enquiry.subjectReferenceNo
            )}
          </Fact>
          <Fact label="Amount">{amountOn(enquiry)}</Fact>
          <Fact label="Other party">{enquiry.counterpartyName}</Fact>
        </Facts>
      </Panel>
      {(mayReply || enquiry.attachments.length > 0) && (
        <Panel title="The client's documents">
          <Attachments
            files={enquiry.attachments}
            command={attach}
            onAttach={mayReply ? (files) => attach.run({ params, files }, 'Attached') : undefined}
          >
            {(file) => (
              <DownloadButton
                endpoint={downloadEnquiryFile}
                input={{ params: { ...params, fileId: file.id } }}
                fileName={file.name}
              >
                {file.name}
              </DownloadButton>
            )}
          </Attachments>
        </Panel>
      )}
      {mayReply && (
        <Panel title="Answer">
          <Form
            form={form}
            onSubmit={(body) => answer.run({ params, body }, 'Sent').then((saved) => saved && form.reset())}
          >
            <TextInput name="comment" label="What the client said" multiline minRows={3} />
            <CheckboxInput name="handBack" label="Hand the ticket back to compliance" />
            <Submit command={answer}>Send</Submit>
          </Form>
        </Panel>
      )}
    </DetailLayout>
  );
}

export function EnquiryDetail() {
  return <LiveRecord feed={enquiriesFeed}>{(enquiry) => <Detail enquiry={enquiry} />}</LiveRecord>;
}
