import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Attachment } from '#shared/files/contract';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { defineText } from '#console/platform/text';
import { CommandFeedback } from './form/Form';
import { DOCUMENT_EXTENSIONS, UploadButton } from './UploadButton';

const useText = defineText('attachments', {
  attach: ['Attach a file', '上传文件'],
  limits: ['A PDF, PNG or JPG under 9 MB.', 'PDF、PNG 或 JPG 文件，小于 9 MB。'],
});

interface AttachmentsProps<Stored extends Attachment> {
  readonly files: readonly Stored[];
  /** Each file's download button. */
  readonly children: (file: Stored) => ReactNode;
  readonly command: CommandStatus;
  /** Absent when nothing more can be attached. */
  readonly onAttach?: (files: File[]) => Promise<unknown>;
  readonly hint?: string;
}

export function Attachments<Stored extends Attachment>({
  files,
  children,
  command,
  onAttach,
  hint = '',
}: AttachmentsProps<Stored>) {
  const t = useText();

  return (
    <Stack spacing={1} sx={{ alignItems: 'flex-start' }}>
      {files.map((file) => (
        <Stack key={file.id} direction="row" sx={{ gap: 0.5, maxWidth: '100%' }}>
          {children(file)}
        </Stack>
      ))}
      <CommandFeedback command={command} />
      {onAttach && (
        <>
          <Typography variant="body2" color="textSecondary">
            {hint} {t('limits')}
          </Typography>
          <UploadButton accept={DOCUMENT_EXTENSIONS} pending={command.pending} onFiles={onAttach}>
            {t('attach')}
          </UploadButton>
        </>
      )}
    </Stack>
  );
}
