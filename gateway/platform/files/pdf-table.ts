import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Weight } from './pdf-fonts.js';
import { INK, MARGIN, MUTED, RULE, type BrandedPdf } from './pdf.js';

export interface PdfTable {
  readonly title: string;
  /** Each takes its `share` of the width. */
  readonly columns: readonly { readonly header: string; readonly share: number; readonly right?: boolean }[];
  readonly rows: readonly (readonly string[])[];
  readonly total?: readonly string[];
}

const [FONT_SIZE, PADDING, GAP] = [8.5, 3, 6];
const ROOM_TO_START = 110;
const ROWS_PER_TURN = 20;

/** Rows never split, and each further page repeats the title and the headings. It pauses often, so that rates keep flowing. */
export async function drawTable(pdf: BrandedPdf, { title, columns, rows, total }: PdfTable): Promise<void> {
  const { document, width } = pdf;
  const unit = width / columns.reduce((sum, { share }) => sum + share, 0);
  const boxes = columns.map(({ share, right }, index) => ({
    x:
      MARGIN +
      unit * columns.slice(0, index).reduce((sum, column) => sum + column.share, 0) +
      (right ? GAP : 0),
    options: { width: unit * share - GAP, align: right ? 'right' : 'left' } as const,
  }));

  /** A figure is made smaller to fit, since one broken over two lines would be misread. */
  function sized(text: string, { options }: (typeof boxes)[number]) {
    document.fontSize(FONT_SIZE);
    const excess = options.align === 'right' ? document.widthOfString(text) / options.width : 0;
    return excess > 1 ? document.fontSize((0.99 * FONT_SIZE) / excess) : document;
  }

  function drawRow(cells: readonly string[], weight: Weight, colour: string): void {
    document.weight(weight);
    const heights = boxes.map((box, index) =>
      sized(cells[index] ?? '', box).heightOfString(cells[index] ?? '', box.options),
    );
    const height = Math.max(...heights) + 2 * PADDING;
    if (document.y + height > document.page.maxY()) {
      document.addPage();
      drawHead();
    }
    const top = document.y;
    document.weight(weight).fillColor(colour);
    boxes.forEach((box, index) =>
      sized(cells[index] ?? '', box).text(cells[index] ?? '', box.x, top + PADDING, box.options),
    );
    document
      .moveTo(MARGIN, top + height)
      .lineTo(MARGIN + width, top + height)
      .lineWidth(0.5)
      .stroke(RULE);
    document.y = top + height;
  }

  function drawHead(): void {
    pdf.heading(title);
    drawRow(
      columns.map(({ header }) => header),
      'bold',
      MUTED,
    );
  }

  if (document.y + ROOM_TO_START > document.page.maxY()) document.addPage();
  drawHead();
  for (const [index, row] of rows.entries()) {
    if (index % ROWS_PER_TURN === 0) await nextTurn();
    drawRow(row, 'regular', INK);
  }
  if (total) drawRow(total, 'bold', INK);
}
