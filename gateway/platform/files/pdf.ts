import fs from 'node:fs';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { builtFile } from '../built-files.js';
import type { FileContent } from './file.js';

export interface Brand {
  readonly name: string;
  readonly brandColour: string;
  readonly licenceStatement: string;
}

export const MARGIN = 50;
const BANNER_HEIGHT = 64;
const FOOTER_HEIGHT = 70;
const LABEL_WIDTH = 170;
export const [INK, MUTED, RULE] = ['#16202c', '#5b6675', '#dfe3e8'];

/** Noto Sans SC, which covers Latin, Greek, Cyrillic and Chinese. Each file is 10 MB, so it is read once. */
const fonts = new Map<string, Buffer>();

function font(weight: 'regular' | 'bold'): Buffer {
  const data = fonts.get(weight) ?? fs.readFileSync(builtFile(`fonts/${weight}.ttf`));
  fonts.set(weight, data);
  return data;
}

/** An A4 document in a tenant's brand: a banner and a footer on every page, and content that flows between them. */
export class BrandedPdf {
  readonly document: PDFKit.PDFDocument;
  readonly width: number;

  constructor(
    private readonly brand: Brand,
    private readonly title: string,
  ) {
    this.document = new PDFDocument({
      size: 'A4',
      margins: { top: BANNER_HEIGHT + 30, bottom: FOOTER_HEIGHT, left: MARGIN, right: MARGIN },
      bufferPages: true,
      info: { Title: title, Author: brand.name },
    });
    this.document.registerFont('regular', font('regular')).registerFont('bold', font('bold'));
    this.width = this.document.page.width - 2 * MARGIN;
  }

  heading(text: string): this {
    this.document.moveDown(0.8).font('bold').fontSize(13).fillColor(INK).text(text, MARGIN).moveDown(0.3);
    return this;
  }

  paragraph(text: string): this {
    this.document
      .moveDown(0.8)
      .font('regular')
      .fontSize(9.5)
      .fillColor(MUTED)
      .text(text, MARGIN, undefined, { width: this.width });
    return this;
  }

  /** Labels beside their values. A long value wraps, and a row is never split across pages. */
  facts(rows: readonly (readonly [label: string, value: string])[]): this {
    const { document } = this;
    const valueBox = { width: this.width - LABEL_WIDTH };
    document.font('regular').fontSize(10);
    for (const [label, value] of rows) {
      const height = document.heightOfString(value, valueBox) + 10;
      if (document.y + height > document.page.maxY()) document.addPage();
      const top = document.y;
      document.fillColor(MUTED).text(label, MARGIN, top + 4, { width: LABEL_WIDTH });
      document.fillColor(INK).text(value, MARGIN + LABEL_WIDTH, top + 4, valueBox);
      document
        .moveTo(MARGIN, top + height)
        .lineTo(MARGIN + this.width, top + height)
        .lineWidth(0.5)
        .stroke(RULE);
      document.y = top + height;
    }
    return this;
  }

  async finish(name: string): Promise<FileContent> {
    const { count } = this.document.bufferedPageRange();
    for (let index = 0; index < count; index++) this.decorate(index, count);
    this.document.end();
    return { name, contentType: 'application/pdf', content: await buffer(this.document) };
  }

  private decorate(index: number, count: number): void {
    const { document, brand, width } = this;
    document.switchToPage(index);
    // Text below the bottom margin would start a new page.
    document.page.margins.bottom = 0;
    document.rect(0, 0, document.page.width, BANNER_HEIGHT).fill(brand.brandColour);
    document.font('bold').fontSize(17).fillColor('white').text(brand.name, MARGIN, 18, { width });
    document.font('regular').fontSize(12).text(this.title, MARGIN, 23, { width, align: 'right' });

    const top = document.page.height - FOOTER_HEIGHT + 16;
    document
      .fontSize(7.5)
      .fillColor(MUTED)
      .text(brand.licenceStatement, MARGIN, top, { width: width - 50, height: 40 });
    document.text(`${index + 1} / ${count}`, MARGIN, top, { width, align: 'right' });
  }
}
