import { answerXmlReads } from '#gateway/platform/files/xml-reads';
import { readAuth092 } from './auth-092.js';

answerXmlReads(readAuth092);
