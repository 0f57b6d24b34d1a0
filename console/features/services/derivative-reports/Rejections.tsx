import { Alert, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { resendLines, uploadRejections } from '#shared/modules/services/derivative-reports/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { CommandFeedback } from '#console/ui/form/Form';
import { PlainTable } from '#console/ui/PlainTable';
import { UploadButton } from '#console/ui/UploadButton';
import { LineGrid } from './Lines';

type Result = ReplyOf<typeof uploadRejections>[number];

function Outcome({ fileName, wasReadBefore, rejected, unmatched }: Result) {
  return (
    <Alert severity={unmatched.length > 0 ? 'warning' : 'info'} sx={{ flexShrink: 0, maxHeight: 220 }}>
      {wasReadBefore
        ? `${fileName} was read before, and changes nothing.`
        : `Lines that ${fileName} rejects: ${rejected}.`}
      {unmatched.length > 0 && (
        <PlainTable
          name="Unmatched rejections"
          headers={['Matches nothing that stands as sent', 'Reason']}
          rows={unmatched.map(({ subject, reason }) => [subject, reason])}
        />
      )}
    </Alert>
  );
}

export function Rejections() {
  const upload = useCommand(uploadRejections);
  const [results, setResults] = useState<Result[]>();
  return (
    <>
      {useMay()(uploadRejections.access) && (
        <Stack direction="row" sx={{ gap: 1 }}>
          <UploadButton
            accept=".xml"
            pending={upload.pending}
            onFiles={(files) => upload.run({ files }).then(setResults)}
          >
            Read rejections (auth.092)
          </UploadButton>
          <ConfirmAction
            label="Resend all"
            title="Send every rejected line again?"
            done={({ count }) => `Lines that go into the next report: ${count}`}
            endpoint={resendLines}
            input={() => ({ body: {} })}
          >
            <Typography>
              Mend what was wrong first. Each line is written afresh from today's identifiers.
            </Typography>
          </ConfirmAction>
        </Stack>
      )}
      <CommandFeedback command={upload} />
      {results?.map((result, index) => (
        <Outcome key={index} {...result} />
      ))}
      <LineGrid filter={{ status: ['rejected'] }} empty="Nothing is rejected." />
    </>
  );
}
