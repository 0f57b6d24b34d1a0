import { Typography } from '@mui/material';
import { z } from 'zod';
import { limitAmount, marginPercent, tenorDays } from '#shared/contract/limit-fields';
import * as contract from '#shared/modules/money/limits/contract';
import { useProfile, useTenant } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { targetOf } from '#console/ui/ConfirmAction';
import { orBlank } from '#console/ui/form/blank';
import { MoneyField, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import type { CompanyLimits, Layers, MemberLimits } from './LimitFacts';
import { useLimitText } from './messages';

const limit = orBlank(limitAmount);
const singles = z.object({ singleConversion: limit, singlePayment: limit });
const memberForm = singles.extend({ dailyTotal: limit });
const companyForm = singles.extend({ hedging: limit });
const termsForm = z.object({
  tenorDays: orBlank(z.string().transform(Number).pipe(tenorDays)),
  initialMarginPercent: orBlank(marginPercent),
  maxUnrealisedLoss: limit,
});

type LimitName = 'singleConversion' | 'singlePayment' | 'dailyTotal' | 'hedging';
type Layer = 'byStaff' | 'byCompany';

const COMPANY_LIMITS = ['singleConversion', 'singlePayment', 'hedging'] as const;
const MEMBER_LIMITS = ['singleConversion', 'singlePayment', 'dailyTotal'] as const;

function valuesOf<Name extends LimitName>(
  limits: Record<Name, Layers>,
  names: readonly Name[],
  layer: Layer,
) {
  return Object.fromEntries(names.map((name) => [name, limits[name][layer] ?? '']));
}

interface InputsProps<Name extends LimitName> {
  readonly limits: Record<Name, Layers & { byDefault?: string }>;
  readonly names: readonly Name[];
  readonly layer: Layer;
}

function LimitInputs<Name extends LimitName>({ limits, names, layer }: InputsProps<Name>) {
  const [t, { name: provider }] = [useLimitText(), useTenant()];

  function hintOf({ byStaff, byDefault }: Layers & { byDefault?: string }) {
    if (layer === 'byStaff') return byDefault && `Empty for the default, ${showMoney(byDefault, 'AUD')}`;
    const allowed = byStaff ?? byDefault;
    return allowed && t('providerAllows', { provider, limit: showMoney(allowed, 'AUD') });
  }

  return (
    <>
      {names.map((name) => (
        <MoneyField key={name} name={name} label={t(name)} currency="AUD" helperText={hintOf(limits[name])} />
      ))}
      {layer === 'byCompany' && (
        <Typography variant="body2" color="textSecondary">
          {t('blankHint', { ceiling: showMoney(contract.SELF_SET_CEILING, 'AUD') })}
        </Typography>
      )}
    </>
  );
}

export function ChangeOwnLimits({ company, label }: { company: CompanyLimits; label: string }) {
  const t = useLimitText();
  return (
    <FormAction
      label={label}
      title={t('changeCompany')}
      done={t('saved')}
      schema={companyForm}
      defaults={valuesOf(company, COMPANY_LIMITS, 'byCompany')}
      endpoint={contract.changeSelfSettings}
      input={(body) => targetOf(company, body)}
    >
      <LimitInputs limits={company} names={COMPANY_LIMITS} layer="byCompany" />
    </FormAction>
  );
}

export function ChangeProviderLimits({ company }: { company: CompanyLimits }) {
  return (
    <FormAction
      label="Set ours"
      title={`Our limits for ${company.companyName}`}
      done="Limits saved"
      schema={companyForm}
      defaults={valuesOf(company, COMPANY_LIMITS, 'byStaff')}
      endpoint={contract.setCompanyLimits}
      input={(limits) => ({ body: { ...limits, companyId: company.id, expectedVersion: company.version } })}
    >
      <LimitInputs limits={company} names={COMPANY_LIMITS} layer="byStaff" />
    </FormAction>
  );
}

export function ChangeTerms({ company }: { company: CompanyLimits }) {
  const t = useLimitText();
  const { tenorDays, initialMarginPercent, maxUnrealisedLoss } = company;
  return (
    <FormAction
      label="Change"
      title={`Terms for ${company.companyName}`}
      done="Terms saved"
      schema={termsForm}
      defaults={{ tenorDays: String(tenorDays), initialMarginPercent, maxUnrealisedLoss }}
      endpoint={contract.setCompanyLimits}
      input={(terms) => ({ body: { ...terms, companyId: company.id, expectedVersion: company.version } })}
    >
      <TextInput name="tenorDays" label="Longest tenor, in days" />
      <TextInput name="initialMarginPercent" label="Initial margin, in percent" />
      <MoneyField
        name="maxUnrealisedLoss"
        label={t('maxUnrealisedLoss')}
        currency="AUD"
        helperText="Leave any of these empty for the default."
      />
    </FormAction>
  );
}

export function ChangeMemberLimits({
  member,
  layer,
  label,
}: {
  member: MemberLimits;
  layer: Layer;
  label: string;
}) {
  const [t, profile] = [useLimitText(), useProfile()];
  return (
    <FormAction
      label={label}
      title={t('changeMember', { name: member.userName })}
      done={t('saved')}
      schema={memberForm}
      defaults={valuesOf(member, MEMBER_LIMITS, layer)}
      endpoint={contract.changeMemberLimits}
      input={(limits) => targetOf(member, { ...limits, onBehalf: layer === 'byCompany' })}
    >
      <LimitInputs limits={member} names={MEMBER_LIMITS} layer={layer} />
      {member.id === profile.id && <Typography variant="body2">{t('ownHint')}</Typography>}
    </FormAction>
  );
}
