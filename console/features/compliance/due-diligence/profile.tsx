import { z } from 'zod';
import {
  REVIEW_NOTICE_DAYS,
  updateAmlSettings,
  type amlSettingsFeed,
} from '#shared/modules/compliance/due-diligence/contract';
import {
  amlProfileInput,
  type PaymentCycle,
  type RiskRating,
} from '#shared/modules/compliance/due-diligence/profile';
import { daysBetween } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { RowOf } from '#shared/contract/feed';
import { amount, date } from '#shared/contract/fields';
import { useMay, useProfile, useTenant } from '#console/platform/hooks/context';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useNow } from '#console/platform/hooks/use-now';
import { Fact } from '#console/ui/Facts';
import { orBlank } from '#console/ui/form/blank';
import { useCountryOptions } from '#console/ui/form/CountryInput';
import { MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { MultiPickerInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { StatusChip, type Tone } from '#console/ui/StatusChip';

export type Profile = RowOf<typeof amlSettingsFeed>;

export const RATINGS: Record<RiskRating, { label: string; tone: Tone }> = {
  low: { label: 'Low', tone: 'good' },
  medium: { label: 'Medium', tone: 'attention' },
  high: { label: 'High', tone: 'bad' },
};
export const RATING_OPTIONS = Object.entries(RATINGS).map(([value, { label }]) => ({ value, label }));

export const CYCLES: Record<PaymentCycle, string> = {
  daily: 'Daily',
  weekly: 'Weekly',
  fortnightly: 'Fortnightly',
  monthly: 'Monthly',
  quarterly: 'Quarterly',
  irregular: 'Irregular',
};

export const Rating = ({ riskRating }: Pick<Profile, 'riskRating'>) => (
  <StatusChip {...(riskRating ? RATINGS[riskRating] : { label: 'Not rated', tone: 'ended' })} />
);

export function useToday(): string {
  return dateIn(useProfile().timeZone, new Date(useNow()));
}

export function ReviewDate({ nextReviewDate }: Pick<Profile, 'nextReviewDate'>) {
  const [format, today] = [useFormat(), useToday()];
  if (nextReviewDate === null) return <StatusChip label="Due now: never reviewed" tone="attention" />;
  const [days, shown] = [daysBetween(today, nextReviewDate), format.date(nextReviewDate)];
  if (days > REVIEW_NOTICE_DAYS) return shown;
  return days < 0 ? (
    <StatusChip label={`Overdue: ${shown}`} tone="bad" />
  ) : (
    <StatusChip label={`Due ${shown}`} tone="attention" />
  );
}

export function ProfileFacts({ profile }: { profile: Profile }) {
  const [format, currency] = [useFormat(), useTenant().baseCurrencyCode];
  return (
    <>
      <Fact label="Risk rating">
        <Rating {...profile} />
      </Fact>
      <Fact label="Industry">{profile.industry}</Fact>
      <Fact label="Payment cycle">{profile.paymentCycle && CYCLES[profile.paymentCycle]}</Fact>
      <Fact label="Declared monthly volume">
        {profile.expectedMonthlyVolume && showMoney(profile.expectedMonthlyVolume, currency)}
      </Fact>
      <Fact label="Declared countries">{profile.expectedCountries.map(format.country).join(', ')}</Fact>
      <Fact label="LEI">{profile.lei}</Fact>
      <Fact label="Next review">
        <ReviewDate {...profile} />
      </Fact>
    </>
  );
}

const optional = <Output,>(field: z.ZodType<Output, string>) =>
  orBlank(field).transform((value) => value ?? undefined);
const profileForm = amlProfileInput.extend({
  nextReviewDate: optional(date),
  expectedMonthlyVolume: optional(amount),
});

export function EditProfile({ profile }: { profile: Profile }) {
  const [countries, currency] = [useCountryOptions(), useTenant().baseCurrencyCode];
  if (!useMay()(updateAmlSettings.access)) return null;
  const defaults = {
    riskRating: profile.riskRating ?? 'medium',
    industry: profile.industry ?? '',
    paymentCycle: profile.paymentCycle ?? undefined,
    nextReviewDate: profile.nextReviewDate ?? '',
    lei: profile.lei ?? '',
    expectedMonthlyVolume: profile.expectedMonthlyVolume ?? '',
    expectedCountries: profile.expectedCountries,
  };
  return (
    <FormAction
      label="Edit"
      title={`AML settings of ${profile.companyName}`}
      done="Saved"
      schema={profileForm}
      defaults={defaults}
      endpoint={updateAmlSettings}
      input={(body) => ({ params: { id: profile.id }, body: { ...body, expectedVersion: profile.version } })}
    >
      <SelectInput name="riskRating" label="Risk rating" options={RATING_OPTIONS} />
      <TextInput name="industry" label="Industry" />
      <SelectInput
        name="paymentCycle"
        label="Payment cycle"
        options={[
          { value: '', label: 'Not known' },
          ...Object.entries(CYCLES).map(([value, label]) => ({ value, label })),
        ]}
      />
      <MoneyField name="expectedMonthlyVolume" label="Declared monthly volume" currency={currency} />
      <MultiPickerInput name="expectedCountries" label="Declared countries" options={countries} />
      <TextInput name="lei" label="LEI" />
      <TextInput
        name="nextReviewDate"
        label="Next review"
        type="date"
        slotProps={{ inputLabel: { shrink: true } }}
        helperText="Leave it empty to take it from the rating."
      />
    </FormAction>
  );
}
