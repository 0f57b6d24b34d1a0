import { Table, TableBody, TableCell, TableContainer, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';

interface PlainTableProps {
  readonly name: string;
  readonly headers: readonly string[];
  readonly rows: readonly (readonly ReactNode[])[];
  /** This column and those after it are aligned right. */
  readonly figuresFrom?: number;
}

/** A few rows inside a panel, where a grid would be too much. */
export function PlainTable({ name, headers, rows, figuresFrom = headers.length }: PlainTableProps) {
  const cells = (row: readonly ReactNode[]) =>
    row.map((cell, index) => (
      <TableCell
        key={index}
        align={index < figuresFrom ? 'left' : 'right'}
        sx={{ px: 1, whiteSpace: index < figuresFrom ? undefined : 'nowrap' }}
      >
        {cell}
      </TableCell>
    ));
  return (
    <TableContainer tabIndex={0} role="group" aria-label={name} sx={{ maxHeight: 460 }}>
      <Table size="small">
        <TableHead>
          <TableRow>{cells(headers)}</TableRow>
        </TableHead>
        <TableBody>
          {rows.map((row, index) => (
            <TableRow key={index}>{cells(row)}</TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
