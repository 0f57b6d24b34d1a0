import UploadFile from '@mui/icons-material/UploadFile';
import { Button } from '@mui/material';
import { useRef } from 'react';

interface UploadButtonProps {
  /** Extensions, such as `.pdf,.png`. The server judges the content for itself. */
  readonly accept: string;
  readonly pending?: boolean;
  readonly multiple?: boolean;
  /** Names the input, where a page has several buttons with one label. */
  readonly inputLabel?: string;
  readonly onFiles: (files: File[]) => unknown;
  readonly children: string;
}

export const DOCUMENT_EXTENSIONS = '.pdf,.png,.jpg,.jpeg';

export function UploadButton({
  accept,
  pending,
  multiple = true,
  inputLabel,
  onFiles,
  children,
}: UploadButtonProps) {
  const picker = useRef<HTMLInputElement>(null);

  async function upload(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    if (files.length > 0) await onFiles(files);
    input.value = '';
  }

  return (
    <>
      <Button
        variant="outlined"
        startIcon={<UploadFile />}
        loading={pending}
        onClick={() => picker.current?.click()}
      >
        {children}
      </Button>
      <input
        ref={picker}
        hidden
        multiple={multiple}
        type="file"
        accept={accept}
        aria-label={inputLabel ?? children}
        onChange={({ target }) => upload(target)}
      />
    </>
  );
}
