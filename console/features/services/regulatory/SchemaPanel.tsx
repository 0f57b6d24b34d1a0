import { Alert, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { UploadButton } from '#console/ui/UploadButton';
import { CONTRACTS } from './transfer';

function Uploaded({ regime, onChanged }: { regime: Regime; onChanged: () => void }) {
  const { getSchema, uploadSchema, removeSchema } = CONTRACTS[regime];
  const [upload, format, edits] = [useCommand(uploadSchema), useFormat(), useMay()(uploadSchema.access)];
  return (
    <Panel title="The regulator's schema" sx={{ maxWidth: 820 }}>
      <WhenLoaded loaded={useQuery(getSchema, {})}>
        {(schema) => (
          <Stack spacing={2}>
            <Typography>
              The regulator gives its XSD only to reporting entities. Upload your copy with each file that it
              includes, or a zip of them. A report then downloads for lodging only if it passes.
            </Typography>
            {schema ? (
              <Facts>
                <Fact label="Files">{schema.fileNames.join(', ')}</Fact>
                <Fact label="Uploaded">{`${format.moment(schema.creationTime)} by ${schema.uploadedBy}`}</Fact>
                <Fact label="XSD 1.1 assertions that are not checked">
                  {schema.uncheckedAssertions || null}
                </Fact>
              </Facts>
            ) : (
              <Alert severity="warning">Until it is uploaded, reports are not validated.</Alert>
            )}
            <CommandFeedback command={upload} />
            {edits && (
              <Stack direction="row" sx={{ gap: 1 }}>
                <UploadButton
                  accept=".xsd,.zip"
                  pending={upload.pending}
                  onFiles={(files) => upload.run({ files }, 'Uploaded').then((saved) => saved && onChanged())}
                >
                  Upload the schema
                </UploadButton>
                {schema && (
                  <ConfirmAction
                    label="Remove"
                    tone="danger"
                    title="Remove the schema?"
                    done="Removed"
                    endpoint={removeSchema}
                    onDone={onChanged}
                    input={() => ({})}
                  >
                    <Typography>Reports will download without being validated.</Typography>
                  </ConfirmAction>
                )}
              </Stack>
            )}
          </Stack>
        )}
      </WhenLoaded>
    </Panel>
  );
}

/** No event announces a schema, so it is read again after each change. */
export function SchemaPanel({ regime }: { regime: Regime }) {
  const [changes, setChanges] = useState(0);
  return <Uploaded key={changes} regime={regime} onChanged={() => setChanges(changes + 1)} />;
}
