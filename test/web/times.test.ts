import { expect, test } from "vitest";
import { cronOf, setTimesOf } from "../../web/watches/times.ts";

const DAILY = [0, 1, 2, 3, 4, 5, 6];

test.each([
  ["7", DAILY, "0 7 * * *"],
  ["19:30, 07.30", [5, 1], "30 7,19 * * 1,5"],
  ["12 am and 12 P.M.", DAILY, "0 0,12 * * *"],
])("the times %s are a cron expression that reads back as the same", (times, days, cron) => {
  expect(cronOf({ times, days })).toEqual({ cron });
  expect(cronOf(setTimesOf(cron))).toEqual({ cron });
});

test.each([
  [" ", DAILY, "Give a time"],
  ["25:00", DAILY, "“25:00” is not a time"],
  ["7:00, 19:30", DAILY, "equally far past"],
  ["7:00", [], "at least one day"],
])("the times '%s' on %j are refused", (times, days, cause) => {
  expect(cronOf({ times, days }).fault).toContain(cause);
});

test("an expression that says more than times and weekdays is not shown as those", () => {
  expect(setTimesOf("0 9-11 * * 6-7")).toEqual({ times: "9:00, 10:00, 11:00", days: [0, 6] });
  for (const cron of ["*/5 * * * *", "0 7 1 * *", "0 7 * 1 *", "@daily"]) expect(setTimesOf(cron)).toBeUndefined();
});
