import Download from '@mui/icons-material/Download';
import { Button, Menu, MenuItem, type ButtonProps } from '@mui/material';
import { useState } from 'react';
import { useDispatch } from 'react-redux';
import { sheetFormat, type SheetFormat } from '#shared/files/sheet/sheet';
import { problemOf } from '#console/platform/api';
import { toastShown } from '#console/platform/state/display';

interface ExportMenuProps {
  readonly label: string;
  /** The words of a format's choice. */
  readonly choiceOf: (format: string) => string;
  readonly button: ButtonProps;
  readonly onExport: (format: SheetFormat) => Promise<void>;
}

export function ExportMenu({ label, choiceOf, button, onExport }: ExportMenuProps) {
  const dispatch = useDispatch();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [isBusy, setBusy] = useState(false);

  async function run(format: SheetFormat) {
    setAnchor(undefined);
    setBusy(true);
    await onExport(format).catch((error: unknown) =>
      dispatch(toastShown({ text: problemOf(error).detail, tone: 'error' })),
    );
    setBusy(false);
  }

  return (
    <>
      <Button
        startIcon={<Download />}
        aria-haspopup="menu"
        loading={isBusy}
        onClick={(event) => setAnchor(event.currentTarget)}
        {...button}
      >
        {label}
      </Button>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {sheetFormat.options.map((format) => (
            <MenuItem key={format} onClick={() => run(format)}>
              {choiceOf(format.toUpperCase())}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
