import type { ReactNode } from 'react';
import { Box, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import {
  LIST_NAMES,
  type Agreement,
  type Explanation,
  type ListEntry,
  type MarkedWords,
  type Match,
} from '#shared/modules/compliance/screening/match';
import type { Party, PartyAccount, PartyRole } from '#shared/modules/compliance/screening/party';
import { useFormat, type Formats } from '#console/platform/hooks/use-format';
import { StatusChip } from '#console/ui/StatusChip';

const ROLE_NAMES: Record<PartyRole, string> = {
  client: 'Client',
  applicant: 'Applicant',
  owner: 'Owner or director',
  contact: 'Contact',
  beneficiary: 'Beneficiary',
  payer: 'Payer',
  customer: "Client's customer",
  bank: "The other party's bank",
};
export const KIND_NAMES: Record<ListEntry['kind'], string> = {
  person: 'Person',
  organisation: 'Organisation',
  vessel: 'Vessel',
  aircraft: 'Aircraft',
  unknown: 'Person or organisation',
};

export const describeAccount = ({ bankCode, branchCode, accountNumber }: PartyAccount) =>
  [bankCode, branchCode, accountNumber].filter(Boolean).join(' ');

export const percent = (score: number) => `${Math.round(score * 100)}%`;

/** Each mark has its own line as well as its own colour. */
const MARKS = {
  same: { title: 'The same', sx: {} },
  close: { title: 'Spelt differently', sx: { color: 'warning.main', textDecoration: 'underline wavy' } },
  different: {
    title: 'Not in the other name',
    sx: { color: 'error.main', textDecoration: 'underline double' },
  },
  ignored: {
    title: 'A title, particle or legal form',
    sx: { color: 'text.secondary', fontStyle: 'italic', fontWeight: 400 },
  },
} as const;

/** It is compared as a word of its own, but written as part of the next. */
const ARABIC_ARTICLE = 'ال';

export function Marked({ words }: { words: MarkedWords }) {
  return (
    <Box component="bdi" sx={{ fontWeight: 700, fontSize: '1.05rem', textUnderlineOffset: 4 }}>
      {words.map(({ text, mark }, at) => (
        <span key={at}>
          <Box component="span" title={MARKS[mark].title} sx={MARKS[mark].sx}>
            {text}
          </Box>
          {text !== ARABIC_ARTICLE && ' '}
        </span>
      ))}
    </Box>
  );
}

export function Reasons({ reasons }: Pick<Explanation, 'reasons'>) {
  return (
    <Box component="ul" aria-label="How the score was reached" sx={{ m: 0, p: 0, listStyle: 'none' }}>
      {reasons.map(({ text, effect }, at) => (
        <Stack component="li" key={at} direction="row" spacing={1.5}>
          <Typography variant="body2" color="textSecondary" sx={{ minWidth: 40, textAlign: 'right' }}>
            {effect === 0 ? '' : `${effect > 0 ? '+' : '−'}${percent(Math.abs(effect))}`}
          </Typography>
          <Typography variant="body2">{text}</Typography>
        </Stack>
      ))}
    </Box>
  );
}

const AGREEMENTS = {
  same: { label: 'Same', tone: 'bad' },
  close: { label: 'Close', tone: 'attention' },
  different: { label: 'Differs', tone: 'ended' },
} as const;

function Compared({
  label,
  ours,
  listed,
  agreement,
}: {
  label: string;
  ours: ReactNode;
  listed: ReactNode;
  agreement?: Agreement;
}) {
  const unknown = (
    <Typography component="span" variant="body2" color="textSecondary">
      Not known
    </Typography>
  );
  return (
    <TableRow sx={{ '& > *': { verticalAlign: 'top', overflowWrap: 'anywhere' } }}>
      <TableCell component="th" scope="row" sx={{ color: 'text.secondary', pl: 0 }}>
        {label}
      </TableCell>
      <TableCell>
        {ours || unknown} {agreement && <StatusChip {...AGREEMENTS[agreement]} />}
      </TableCell>
      <TableCell>{listed || unknown}</TableCell>
    </TableRow>
  );
}

const showBirth = (format: Formats, birth: string) =>
  birth.length === 10 ? format.date(birth) : birth.replace('/', ' to ');

const ALIASES_SHOWN = 8;

/** Our party beside the listed one, with the differences marked and the score explained. */
export function MatchEvidence({
  party,
  match,
  brief,
}: {
  party: Partial<Party>;
  match: Match;
  brief?: boolean;
}) {
  const format = useFormat();
  const { entry, source, listedName } = match;
  const otherNames = [entry.name, ...entry.aliases].filter((name) => name !== listedName);
  const more = otherNames.length > ALIASES_SHOWN ? `, and ${otherNames.length - ALIASES_SHOWN} more` : '';
  return (
    <Stack spacing={1}>
      <Table size="small" sx={{ tableLayout: 'fixed' }}>
        <TableHead>
          <TableRow>
            <TableCell sx={{ width: 92, pl: 0 }}>{percent(match.score)} alike</TableCell>
            <TableCell>{party.role ? ROLE_NAMES[party.role] : 'The name you tried'}</TableCell>
            <TableCell>
              {LIST_NAMES[source]}
              {source !== 'watchlist' && ` ${entry.id}`}
            </TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          <Compared
            label="Name"
            ours={<Marked words={match.ourWords} />}
            listed={<Marked words={match.listedWords} />}
          />
          <Compared
            label="Born"
            ours={party.birthDate && format.date(party.birthDate)}
            listed={entry.births.map((birth) => showBirth(format, birth)).join('; ')}
            agreement={match.birth}
          />
          <Compared
            label="Country"
            ours={party.countryCode && format.country(party.countryCode)}
            listed={entry.countryCodes.map(format.country).join(', ')}
            agreement={match.country}
          />
          <Compared
            label={party.role === 'bank' ? 'BIC' : 'ID number'}
            ours={party.idNumber}
            listed={entry.idNumbers.join(', ')}
            agreement={match.idNumber}
          />
          {party.account && <Compared label="Account" ours={describeAccount(party.account)} listed={null} />}
        </TableBody>
      </Table>
      {!brief && (
        <>
          <Reasons reasons={match.reasons} />
          <Typography variant="body2" color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
            {[
              `${KIND_NAMES[entry.kind]} listed as ${listedName}`,
              entry.isPep && 'Politically exposed, and not sanctioned',
              entry.programme && `Programme: ${entry.programme}`,
              otherNames.length > 0 && `Also: ${otherNames.slice(0, ALIASES_SHOWN).join('; ')}${more}`,
              entry.remarks,
            ]
              .filter(Boolean)
              .join(' · ')}
          </Typography>
        </>
      )}
    </Stack>
  );
}
