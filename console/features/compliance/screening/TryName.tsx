import { useState } from 'react';
import { Button, Stack, Typography } from '@mui/material';
import { z } from 'zod';
import type { BodyOf } from '#shared/contract/endpoint';
import { compareNames, searchLists } from '#shared/modules/compliance/screening/contract';
import { MATCH_THRESHOLD } from '#shared/modules/compliance/screening/match';
import { useQuery } from '#console/platform/hooks/use-query';
import { orBlank } from '#console/ui/form/blank';
import { CountryInput } from '#console/ui/form/CountryInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { Marked, MatchEvidence, percent, Reasons } from './MatchEvidence';

export const ENTITY_TYPES = [
  { value: 'person', label: 'Person' },
  { value: 'organisation', label: 'Organisation' },
];
export const optionalBirthDate = orBlank(z.iso.date()).transform((date) => date ?? undefined);

export function IdentityInputs() {
  return (
    <>
      <TextInput
        name="birthDate"
        label="Birth date (optional)"
        type="date"
        slotProps={{ inputLabel: { shrink: true } }}
      />
      <CountryInput name="countryCode" label="Country (optional)" />
      <TextInput name="idNumber" label="ID number (optional)" />
    </>
  );
}

const Verdict = ({ isMatch }: { isMatch: boolean }) =>
  isMatch ? (
    <StatusChip label="Would alert" tone="bad" />
  ) : (
    <StatusChip label="Would not alert" tone="ended" />
  );

function Results({ subject }: { subject: BodyOf<typeof searchLists> }) {
  return (
    <WhenLoaded loaded={useQuery(searchLists, { body: subject })}>
      {(matches) =>
        matches.length === 0 ? (
          <Empty>No listed name comes near “{subject.name}”.</Empty>
        ) : (
          matches.map((match) => (
            <Panel
              key={match.source + match.entry.id}
              title={match.entry.name}
              action={
                match.isMatch && match.entry.isPep ? (
                  <StatusChip label="Would be reviewed" tone="attention" />
                ) : (
                  <Verdict isMatch={match.isMatch} />
                )
              }
            >
              <MatchEvidence party={subject} match={match} />
            </Panel>
          ))
        )
      }
    </WhenLoaded>
  );
}

function Comparison({ pair }: { pair: BodyOf<typeof compareNames> }) {
  return (
    <WhenLoaded loaded={useQuery(compareNames, { body: pair })} rows={2}>
      {(result) => (
        <Stack spacing={1} role="status">
          <Typography>
            {percent(result.score)} alike <Verdict isMatch={result.isMatch} />
          </Typography>
          <Marked words={result.ourWords} />
          <Marked words={result.listedWords} />
          <Reasons reasons={result.reasons} />
        </Stack>
      )}
    </WhenLoaded>
  );
}

function CompareTwo() {
  const [pair, setPair] = useState<BodyOf<typeof compareNames>>();
  const form = useContractForm(compareNames.body, { query: '', candidate: '', entityType: 'person' });
  return (
    <Panel title="Compare two names">
      <Form form={form} onSubmit={setPair}>
        <TextInput name="query" label="Our party" />
        <TextInput name="candidate" label="Listed as" />
        <SelectInput name="entityType" label="Type" options={ENTITY_TYPES} />
        <Button type="submit" variant="outlined">
          Compare
        </Button>
        {pair && <Comparison pair={pair} />}
      </Form>
    </Panel>
  );
}

export function TryName() {
  const [subject, setSubject] = useState<BodyOf<typeof searchLists>>();
  const form = useContractForm(searchLists.body.extend({ birthDate: optionalBirthDate }), {
    name: '',
    birthDate: '',
    idNumber: '',
  });
  return (
    <Page
      title="Try a name"
      subtitle={`The matcher that screens payments. It alerts from ${percent(MATCH_THRESHOLD)}, and near misses are shown too. Nothing is stored.`}
    >
      <Columns ratio={[1, 3]}>
        <Stack spacing={2}>
          <Panel title="Against every list">
            <Form form={form} onSubmit={setSubject}>
              <TextInput name="name" label="Name, in any script" autoFocus />
              <IdentityInputs />
              <Button type="submit" variant="contained">
                Screen
              </Button>
            </Form>
          </Panel>
          <CompareTwo />
        </Stack>
        <Stack spacing={2} aria-live="polite" sx={{ maxWidth: 860 }}>
          {subject ? (
            <Results subject={subject} />
          ) : (
            <Empty>Enter a name to see what it resembles, and why.</Empty>
          )}
        </Stack>
      </Columns>
    </Page>
  );
}
