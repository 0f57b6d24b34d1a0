import { expect, test } from 'vitest';
import { isSameName } from './same-name';

test.each([
  ['ANH THU NGUYEN', 'Anh Thư Nguyễn'],
  ['NGUYEN ANH THU', 'Anh Thư Nguyễn'],
  ['NGUYEN, ANH THU', 'Anh Thư Nguyễn'],
  ['MS A T NGUYEN', 'Anh Thư Nguyễn'],
  ['AT NGUYEN', 'Anh Thư Nguyễn'],
  ['A T NGUYEN', 'Nguyễn Anh Thư'],
  ['DUC DANG', 'Đức Đặng'],
  ['MR JOHN SMITH', 'John Smith'],
  ['SMITH J', 'John Smith'],
  ['JOHN A SMITH', 'John Smith'],
  ['JOHN SMITH', 'John Michael Smith'],
  ['DR J.M. SMITH', 'John Michael Smith'],
  ['JOHN MAJOR', 'John Major'],
  ['JUERGEN MUELLER', 'Jürgen Müller'],
  ['JURGEN MULLER', 'Jürgen Müller'],
  ['SIOBHAN O BRIEN', "Siobhán O'Brien"],
  ['MARYJANE SMITH JONES', 'Mary-Jane Smith-Jones'],
  ['WANG XIAOMING', 'Xiao Ming Wang'],
  ['MEILIN CHEN', 'Mei Lin Chen'],
  ['CHEN MEILIN', 'Mei-Lin Chen'],
  ['1/JOHN SMITH', 'John Smith'],
  ['XIAOMING WANG', '王小明'],
  ['ALEXANDROS PAPADOP', 'Alexandros Papadopoulos'],
])('%s is the person %s', (reported, known) => expect(isSameName(reported, known, 'person')).toBe(true));

test.each([
  ['MINH NGUYEN', 'Anh Thư Nguyễn'],
  ['THU ANH NGUYEN', 'Anh Thư Nguyễn'],
  ['ANH THUY NGUYEN', 'Anh Thư Nguyễn'],
  ['NGUYEN', 'Anh Thư Nguyễn'],
  ['A M NGUYEN', 'Anh Thư Nguyễn'],
  ['JOAN SMITH', 'John Smith'],
  ['JOHN SMYTH', 'John Smith'],
  ['MRS SMITH', 'John Smith'],
  ['M SMITH', 'John Smith'],
  ['JOHN S', 'John Smith'],
  ['JOHN SMITH JR', 'John Smith'],
  ['JOHN SMITH PTY LTD', 'John Smith'],
  ['JOHN AND MARY SMITH', 'John Smith'],
  ['J & M SMITH', 'John Michael Smith'],
  ['MICHAEL SMITH', 'John Michael Smith'],
  ['JOHN PETER SMITH', 'John Michael Smith'],
  ['MOHAMMED ALI KHAN', 'Mohammed Khan'],
  ['MARY MAJOR', 'Mary Sheikh'],
  ['KOWALCZYK DANIEL', 'Daniela Kowalczyk'],
  ['WANG MING XIAO', 'Xiao Ming Wang'],
  ['XIAO WANG', 'Xiao Ming Wang'],
  ['王晓明', '王小明'],
  ['', 'John Smith'],
  ['-', '-'],
])('%s is not the person %s', (reported, known) => expect(isSameName(reported, known, 'person')).toBe(false));

test.each([
  ['WATTLE IMPORTS', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS P/L', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY', 'Wattle Imports Pty. Ltd.'],
  ['WATTLE IMPORTS PTY L', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PROPRIETARY LIMITED', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY LTD T/A WATTLE HOME', 'Wattle Imports Pty Ltd'],
  ['CAFE ZURICH GMBH', 'Café Zürich GmbH'],
  ['SMITH AND SONS LTD', 'The Smith & Sons Limited'],
  ['BLUE MOUNTAIN COFF', 'Blue Mountain Coffee Roasters Pty Ltd'],
  ['SOUTHERN HEMISPHERE AGRICULTURAL', 'Southern Hemisphere Agricultural Machinery Pty Ltd'],
  ['WATTLE IMPORTS PL', 'Wattle Imports Pty Ltd'],
  ['1/WATTLE IMPORTS PTY LTD', 'Wattle Imports Pty Ltd'],
  ['1/WATTLE IMPORTS 1/PTY LTD 2/12 PITT ST 3/AU/SYDNEY', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY LTD - OPERATING ACCOUNT', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY LTD 12 PITT ST SYDNEY', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY LTD, LEVEL 3, 12 PITT ST', 'Wattle Imports Pty Ltd'],
  ['LOTUS SPA', 'Lotus Spa Pty Ltd'],
])('%s is the firm %s', (reported, known) => expect(isSameName(reported, known, 'organisation')).toBe(true));

test.each([
  ['WATTLE EXPORTS PTY LTD', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORT PTY LTD', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS HOLDINGS PTY LTD', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS (NZ) LTD', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS SA PTY LTD', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS LLC', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTE LTD', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY LTD ATF LEE FAMILY TRUST', 'Wattle Imports Pty Ltd'],
  ['OTHER PTY LTD T/A WATTLE IMPORTS', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS PTY LTD - TRUST ACCOUNT', 'Wattle Imports Pty Ltd'],
  ['WATTLE IMPORTS 2 PTY LTD', 'Wattle Imports Pty Ltd'],
  ['1/OTHER PTY LTD 2/WATTLE IMPORTS', 'Wattle Imports Pty Ltd'],
  ['WATTLE', 'Wattle Imports Pty Ltd'],
  ['PTY LTD', 'Wattle Imports Pty Ltd'],
  ['BLUE MOUNTAIN COFFEE', 'Blue Mountain Coffee Roasters Pty Ltd'],
  ['HARBOUR PROPERTY FUN', 'Harbour Property Fund No 2 Pty Ltd'],
])('%s is not the firm %s', (reported, known) =>
  expect(isSameName(reported, known, 'organisation')).toBe(false),
);

test('a name of unknown kind may be a person, but loses no word', () => {
  expect(isSameName('MRS R DELANEY', 'Rosa Delaney')).toBe(true);
  expect(isSameName('BLUE MINING', 'Blue Sky Mining')).toBe(false);
});
