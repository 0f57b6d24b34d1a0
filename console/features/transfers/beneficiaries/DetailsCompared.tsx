import { Box } from '@mui/material';
import type { z } from 'zod';
import type { shownDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { useUiText } from '#console/ui/messages';
import { PlainTable } from '#console/ui/PlainTable';
import { useClientText } from '../../parties/clients/messages';
import { useBeneficiaryText } from './messages';

type Details = z.output<typeof shownDetails>;

/** The name, bank and account, and whatever else differs. */
export function DetailsCompared({
  before,
  after,
  headers,
}: {
  before: Details;
  after: Details;
  headers: readonly [string, string];
}) {
  const [t, ui, clientText, format] = [useBeneficiaryText(), useUiText(), useClientText(), useFormat()];
  const line = (...parts: (string | null)[]) => parts.filter(Boolean).join(', ');
  const always = (each: Details) => [
    [t('name'), each.name],
    [t('bankName'), each.bankName],
    [t('bankCode'), line(each.bankCode, each.branchCode)],
    [t('account.account'), each.accountNumber],
  ];
  const others = (each: Details) => [
    [t('country'), format.country(each.countryCode)],
    [ui('currency'), each.currencyCode],
    [t('method'), t(each.method)],
    [t('type'), t(each.type)],
    [t('address'), line(each.address, each.city, each.state, each.postcode)],
    [
      t('identification'),
      line(
        each.identificationType && clientText(each.identificationType),
        each.identificationNumber,
        each.identificationCountryCode,
      ),
    ],
    [t('shortEmail'), each.email],
    [t('shortNickname'), each.nickname ?? ''],
  ];
  const [was = [], is = []] = [before, after].map((each) => [...always(each), ...others(each)]);
  const rows = was.flatMap(([label, old], index) => {
    const now = is[index]?.[1];
    if (old === now && index >= always(before).length) return [];
    return [[label, old || '–', old === now ? now || '–' : <strong key="changed">{now || '–'}</strong>]];
  });
  return (
    <Box sx={{ '& td + td': { overflowWrap: 'anywhere', width: '37%' } }}>
      <PlainTable name={t('compared')} headers={[ui('details'), ...headers]} rows={rows} />
    </Box>
  );
}
