# Shops in three currencies, compared in euros.
name: headphones
product: Acme QX-700 headphones
urls:
  - https://shop.example.org/qx-700?variant=black
  - https://shop.example.net/acme-qx700
  - url: https://shop.example.com/p/4711
    css: "#buy-box .amount" # only where the page is read wrongly
discover: never
cron: "0 7 * * *"
timezone: Europe/Berlin
convertTo: EUR
rates: { USD: 0.92 } # other currencies take the ECB's daily rate
below: 199,99 €
drop: 5%
alertOn: [lowest, stock]
