# A file may hold a list: here a table cell, a part of a page, and a number from an API.
- name: vlcc-rate
  url: https://example.org/rates
  cron: 0 7 * * 1-5
  timezone: Europe/London
  values:
    rate: { row: Gulf to China, column: Worldscale }
  rules:
    - if (crosses(rate, 60)) notify("The rate is now {rate}")
    - if (abs(percent(drift(rate))) > 5) notify("The rate moved {percent(drift(rate))}% since the last alert")

- name: port-notices
  url: https://example.org/notices
  every: 1h
  css: main
  ignore: [.advert]
  rules:
    - if (added("closed")) notify("{added}")

- name: bunker-price
  url: https://example.org/bunkers.json
  every: 6h
  values:
    price: { json: "$.ports[?(@.name == 'Singapore')].vlsfo", threshold: 2% }
