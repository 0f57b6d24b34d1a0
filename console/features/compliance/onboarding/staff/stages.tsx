import type { RowOf } from '#shared/contract/feed';
import type { applicationsFeed, Stage } from '#shared/modules/compliance/onboarding/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';

export type StaffApplication = RowOf<typeof applicationsFeed, 'staff'>;

const STAGES: Record<Stage, [string, Tone]> = {
  draft: ['Draft', 'ended'],
  salesReview: ['Pending Sales Review', 'attention'],
  salesRework: ['Awaiting Further Info', 'attention'],
  complianceReview: ['For Review', 'progress'],
  extraApproval: ['Need Extra Approve', 'progress'],
  revision: ['Revision Required', 'attention'],
  approved: ['Approved', 'good'],
  rejected: ['Rejected', 'bad'],
  cancelled: ['Cancelled', 'ended'],
};

const SCREENINGS: Record<StaffApplication['screening'], [string, Tone]> = {
  notRun: ['Not yet run', 'ended'],
  clear: ['Clear', 'good'],
  held: ['Possible match', 'bad'],
  notShown: ['For compliance', 'ended'],
  wait: ['No list to screen against', 'attention'],
};

const chip = ([label, tone]: [string, Tone]) => <StatusChip label={label} tone={tone} />;

export const stageChip = ({ stage }: StaffApplication) => chip(STAGES[stage]);
export const screeningChip = ({ screening }: StaffApplication) => chip(SCREENINGS[screening]);
