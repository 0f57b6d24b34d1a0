import { Typography } from '@mui/material';
import {
  amlSettingsFeed,
  attachToReview,
  decideReview,
  downloadReviewFile,
  reviewsFeed,
  type ReviewStep,
} from '#shared/modules/compliance/due-diligence/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { Attachments } from '#console/ui/Attachments';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { ProfileFacts, Rating, RATINGS } from './profile';
import { LEVELS, STATUSES, type Review } from './Reviews';

const STEPS: Record<ReviewStep, string> = {
  submitted: 'Submitted',
  attached: 'Attached',
  approved: 'Approved',
  rejected: 'Rejected',
};

function Detail({ review }: { review: Review }) {
  const attach = useCommand(attachToReview);
  const profile = useAside(useRows(amlSettingsFeed, { id: review.companyId }))?.[0];
  const params = { id: review.id };
  const actions = (['reject', 'approve'] as const)
    .filter((action) => review.allowedActions.includes(action))
    .map((action) => {
      const label = action === 'approve' ? 'Approve' : 'Reject';
      return (
        <ConfirmAction
          key={action}
          label={label}
          tone={action === 'approve' ? 'main' : 'danger'}
          title={`${label} the review of ${review.companyName}?`}
          done="Decision recorded"
          reason="required"
          reasonLabel="Comment"
          endpoint={decideReview}
          input={(comment) => targetOf(review, { action, comment })}
        >
          <Typography>
            {action === 'approve'
              ? `The rating becomes ${RATINGS[review.riskRating].label.toLowerCase()}, and the next review follows from it.`
              : 'The rating stays as it is, and the review is still due.'}
          </Typography>
        </ConfirmAction>
      );
    });
  return (
    <DetailLayout
      title={`Due diligence on ${review.companyName}`}
      referenceNo={review.referenceNo}
      status={<StatusChip {...STATUSES[review.status]} />}
      actions={actions}
      aside={<Timeline entries={review.timeline} labelOf={(step) => STEPS[step]} setbacks={['rejected']} />}
    >
      <Panel title="Review">
        <Facts>
          <Fact label="Level">{LEVELS[review.level]}</Fact>
          <Fact label="Proposed risk rating">
            <Rating {...review} />
          </Fact>
          <Fact label="Source of funds">{review.sourceOfFunds}</Fact>
        </Facts>
        <Typography sx={{ my: 1, overflowWrap: 'anywhere' }}>{review.findings}</Typography>
        <Attachments
          files={review.attachments}
          command={attach}
          onAttach={
            review.allowedActions.includes('attach')
              ? (files) => attach.run({ params, files }, 'Attached')
              : undefined
          }
        >
          {(file) => (
            <DownloadButton
              endpoint={downloadReviewFile}
              input={{ params: { ...params, fileId: file.id } }}
              fileName={file.name}
            >
              {file.name}
            </DownloadButton>
          )}
        </Attachments>
      </Panel>
      <Panel title="The client today">
        <Facts>
          <Fact label="Client">
            <ScreenLink to="company" id={review.companyId}>
              {review.companyName}
            </ScreenLink>
          </Fact>
          {profile && <ProfileFacts profile={profile} />}
        </Facts>
      </Panel>
    </DetailLayout>
  );
}

export function ReviewDetail() {
  return <LiveRecord feed={reviewsFeed}>{(review) => <Detail review={review} />}</LiveRecord>;
}
