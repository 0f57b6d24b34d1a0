import { buffer } from 'node:stream/consumers';
import type { Language } from '#shared/text/language';
import { licenceIn, type Licensed } from '#shared/text/licence';
import type { FileContent } from './file.js';
import { AnyScriptDocument } from './pdf-document.js';

export interface Brand extends Licensed {
  readonly name: string;
  readonly brandColour: string;
}

export const MARGIN = 50;
const BANNER_HEIGHT = 64;
const [FOOTER_FONT_SIZE, ABOVE_FOOTER, BELOW_FOOTER, PAGE_NUMBER_WIDTH] = [7.5, 16, 32, 50];
const A4_WIDTH = 595.28;
const LABEL_WIDTH = 170;
export const [INK, MUTED, RULE] = ['#16202c', '#5b6675', '#dfe3e8'];

/** An A4 document in a tenant's brand: a banner and a footer on every page, and content that flows between them. */
export class BrandedPdf {
  readonly document: AnyScriptDocument;
  readonly width = A4_WIDTH - 2 * MARGIN;
  private readonly licence: string;

  constructor(
    private readonly brand: Brand,
    private readonly title: string,
    language: Language,
  ) {
    const document = (this.document = new AnyScriptDocument({
      size: 'A4',
      margins: { top: BANNER_HEIGHT + 30, bottom: 0, left: MARGIN, right: MARGIN },
      bufferPages: true,
      lang: language,
      info: { Title: title, Author: brand.name },
    }));
    this.licence = licenceIn(brand, language);
    document.weight('regular').fontSize(FOOTER_FONT_SIZE);
    const footer = document.heightOfString(this.licence || ' ', { width: this.width - PAGE_NUMBER_WIDTH });
    const leaveRoom = () => (document.page.margins.bottom = ABOVE_FOOTER + footer + BELOW_FOOTER);
    leaveRoom();
    document.on('pageAdded', leaveRoom);
  }

  heading(text: string): this {
    this.document.weight('bold').fontSize(13).moveDown(0.7).fillColor(INK).text(text, MARGIN).moveDown(0.3);
    return this;
  }

  paragraph(text: string): this {
    this.document

      .weight('regular')
      .fontSize(9.5)
      .moveDown(0.7)
      .fillColor(MUTED)
      .text(text, MARGIN, undefined, { width: this.width });
    return this;
  }

  /** Labels beside their values. A long value wraps, and a row is never split across pages. */
  facts(rows: readonly (readonly [label: string, value: string])[]): this {
    const { document } = this;
    const [labelBox, valueBox] = [{ width: LABEL_WIDTH }, { width: this.width - LABEL_WIDTH }];
    document.weight('regular').fontSize(10);
    for (const [label, value] of rows) {
      const height =
        Math.max(document.heightOfString(label, labelBox), document.heightOfString(value, valueBox)) + 10;
      if (document.y + height > document.page.maxY()) document.addPage();
      const top = document.y;
      document.fillColor(MUTED).text(label, MARGIN, top + 4, labelBox);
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
    const top = document.page.maxY() + ABOVE_FOOTER;
    // Text below the bottom margin would start a new page.
    document.page.margins.bottom = 0;
    document.rect(0, 0, document.page.width, BANNER_HEIGHT).fill(brand.brandColour);
    document.weight('regular').fontSize(12).fillColor('white');
    document.text(this.title, MARGIN, 23, { width, align: 'right' });
    const room = width - document.widthOfString(this.title) - 20;
    const scale = Math.min(1, room / document.weight('bold').fontSize(17).widthOfString(brand.name));
    document.fontSize(17 * scale).text(brand.name, MARGIN, 38 - 20 * scale, { lineBreak: false });

    document.weight('regular').fontSize(FOOTER_FONT_SIZE).fillColor(MUTED);
    document.text(this.licence, MARGIN, top, { width: width - PAGE_NUMBER_WIDTH });
    document.text(`${index + 1} / ${count}`, MARGIN, top, { width, align: 'right' });
  }
}
