# The price watcher of Sim and Kwok's paper. Try it with: vortal price add examples/pocket-pc.price.yaml
name: pocket-pc
product: HP iPAQ Pocket PC
# More shops are found by the search provider and in your crawled topics, if you have either.
urls:
  - https://shop.example.org/ipaq
every: 6h
below: 250 USD
notify: [me@example.org]
