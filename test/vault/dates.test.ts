import { expect, it } from 'vitest';
import { parseMoment } from '../../src/vault/dates.js';

const ZONE = 'Asia/Shanghai';

it.each([
  '2026-12-20',
  '2026/12/20',
  '2026.12.20',
  '20261220',
  '20 Dec 2026',
  '20-Dec-2026',
  'Dec. 20, 2026',
  'Sunday, December 20th, 2026',
  '20/12/2026',
  '12/20/2026',
  '20.12.2026',
  '2026年12月20日',
  '2026 年 12 月 20 号 星期日',
  '二〇二六年十二月二十日',
  '２０２６－１２－２０',
])('reads %s as a day', (written) => expect(parseMoment(written, ZONE)).toEqual({ day: '2026-12-20' }));

it.each([
  ['2026-12-20 09:30', '2026-12-20T09:30:00+08:00'],
  ['2026-12-30T09:30+01:00', '2026-12-30T09:30:00+01:00'],
  ['2026-12-20T09:30:05.123456-0330', '2026-12-20T09:30:05.123-03:30'],
  ['2026-12-20 09:30:00 +0800', '2026-12-20T09:30:00+08:00'],
  ['2026-12-20T23:30:00Z', '2026-12-20T23:30:00Z'],
  ['Sun, 20 Dec 2026 09:30:00 GMT', '2026-12-20T09:30:00Z'],
  ['December 20, 2026 2:20pm', '2026-12-20T14:20:00+08:00'],
  ['12:05 am on 20 December, 2026', '2026-12-20T00:05:00+08:00'],
  ['2026-12-20@14h20m05s', '2026-12-20T14:20:05+08:00'],
  ['2026年12月20日下午3点半', '2026-12-20T15:30:00+08:00'],
  ['2026年12月20日 09时05分', '2026-12-20T09:05:00+08:00'],
  ['1797730200', '2026-12-20T09:30:00+08:00'],
  ['1797730200000', '2026-12-20T09:30:00+08:00'],
])('reads %s as a time', (written, time) => expect(parseMoment(written, ZONE).time).toBe(time));

it("takes the day of a time in Z from the vault's zone, and of any other from its own offset", () => {
  expect(parseMoment('2026-12-20T23:30:00Z', ZONE).day).toBe('2026-12-21');
  expect(parseMoment('2026-12-20T23:30:00-05:00', ZONE).day).toBe('2026-12-20');
});

it.each([
  ['01/02/2026', /day first or month first/],
  ['2026-02-31', /not a day or time that exists/],
  ['2026-12-20 25:00', /not a day or time that exists/],
  ['12月20日', /four-digit year/],
  ['20/12/26', /four-digit year/],
  ['soon', /four-digit year/],
])('refuses %s and says why', (written, cause) => expect(() => parseMoment(written, ZONE)).toThrow(cause));
