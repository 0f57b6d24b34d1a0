import {
  amlSettingsFeed,
  REVIEW_NOTICE_DAYS,
  REVIEW_STATUSES,
  reviewInput,
  reviewsFeed,
  submitReview,
  type ReviewStatus,
} from '#shared/modules/compliance/due-diligence/contract';
import { addDays } from '#shared/calendar/date';
import type { RowOf } from '#shared/contract/feed';
import { useMay } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { Rating, RATING_OPTIONS, ReviewDate, useToday, type Profile } from './profile';

export type Review = RowOf<typeof reviewsFeed>;

export const LEVELS = { standard: 'Standard', enhanced: 'Enhanced' };
export const STATUSES: Record<ReviewStatus, { label: string; tone: Tone }> = {
  pending: { label: 'To approve', tone: 'attention' },
  approved: { label: 'Approved', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'bad' },
};
export function StartReview({ profile }: { profile: Profile }) {
  const { id: companyId, pendingReviewId } = profile;
  const riskRating = profile.riskRating ?? 'medium';
  if (!useMay()(submitReview.access)) return null;
  if (pendingReviewId)
    return (
      <ScreenButton to="diligenceReview" id={pendingReviewId} variant="text">
        Awaiting approval
      </ScreenButton>
    );
  return (
    <FormAction
      label="Review"
      title={`Due diligence on ${profile.companyName}`}
      done="Submitted for a second person's approval"
      schema={reviewInput}
      defaults={{
        riskRating,
        level: riskRating === 'high' ? 'enhanced' : 'standard',
        sourceOfFunds: '',
        findings: '',
      }}
      endpoint={submitReview}
      input={(body) => ({ body: { ...body, companyId } })}
    >
      <SelectInput
        name="level"
        label="Level of due diligence"
        options={Object.entries(LEVELS).map(([value, label]) => ({ value, label }))}
      />
      <TextInput name="sourceOfFunds" label="Source of funds and wealth" multiline />
      <TextInput name="findings" label="What was checked and found" multiline minRows={4} />
      <SelectInput name="riskRating" label="Proposed risk rating" options={RATING_OPTIONS} />
    </FormAction>
  );
}

const [ofProfile, ofReview] = [columnsFor<Profile>(), columnsFor<Review>()];

export const PROFILE_COLUMNS = [
  ofProfile.name('companyName', 'Client'),
  ofProfile.custom('riskRating', 'Risk', (profile) => <Rating {...profile} />),
  ofProfile.text('industry', 'Industry', { flex: 2 }),
  ofProfile.custom('nextReviewDate', 'Next review', (profile) => <ReviewDate {...profile} />, {
    minWidth: 196,
  }),
];
const DUE_COLUMNS = [
  ...PROFILE_COLUMNS.map((column) =>
    column.colId === 'nextReviewDate' ? { ...column, initialSort: 'asc' as const } : column,
  ),
  ofProfile.actions((profile) => <StartReview profile={profile} />, 170),
];

export const REVIEW_COLUMNS = [
  ofReview.moment('creationTime', 'Submitted'),
  ofReview.name('companyName', 'Client'),
  ofReview.custom('level', 'Level', ({ level }) => LEVELS[level]),
  ofReview.custom('riskRating', 'Proposed risk', (review) => <Rating {...review} />, { minWidth: 120 }),
  ofReview.custom('status', 'Status', ({ status }) => <StatusChip {...STATUSES[status]} />, {
    minWidth: 130,
  }),
];

function Submitted() {
  const url = useUrlFilter(REVIEW_STATUSES, ['pending']);
  return (
    <>
      <FilterBar url={url} labelOf={(status) => STATUSES[status].label} />
      <FeedGrid
        name="Reviews"
        feed={reviewsFeed}
        filter={url.filter}
        columns={REVIEW_COLUMNS}
        opens="diligenceReview"
        empty="No reviews to show."
      />
    </>
  );
}

function ComingDue() {
  const reviewBy = addDays(useToday(), REVIEW_NOTICE_DAYS);
  return (
    <FeedGrid
      name="Reviews coming due"
      feed={amlSettingsFeed}
      filter={{ reviewBy, sort: 'nextReviewDate' }}
      columns={DUE_COLUMNS}
      serverSorts={['companyName', 'nextReviewDate']}
      opens="amlSettings"
      empty={`No review is due within ${REVIEW_NOTICE_DAYS} days.`}
    />
  );
}

export function Reviews() {
  return (
    <Page
      title="Due diligence"
      subtitle="One person reviews a client and another approves, which sets its rating and its next review."
    >
      <UrlTabs
        tabs={[
          { label: 'Approval', content: <Submitted /> },
          { label: 'Coming due', content: <ComingDue /> },
        ]}
      />
    </Page>
  );
}
