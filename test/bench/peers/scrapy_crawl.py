"""Fetches and parses a site with Scrapy, tuned: a plain set of seen URLs, and no middleware that it does not need."""

import sys
from urllib.parse import urljoin

import scrapy
from scrapy.crawler import CrawlerProcess

START = sys.argv[1]
ORIGIN = urljoin(START, "/")


class Site(scrapy.Spider):
    name = "site"
    start_urls = [START]
    seen = {START}

    def parse(self, response):
        root = response.selector.root
        self.text = "".join(root.itertext())
        for href in {href.partition("#")[0] for href in root.xpath("//a/@href")}:
            url = urljoin(response.url, href)
            if url not in self.seen and url.startswith(ORIGIN):
                self.seen.add(url)
                yield scrapy.Request(url, dont_filter=True)


process = CrawlerProcess(
    {
        "LOG_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "COOKIES_ENABLED": False,
        "RETRY_ENABLED": False,
        "REFERER_ENABLED": False,
        "ROBOTSTXT_OBEY": False,
        "DOWNLOAD_DELAY": 0,
        "CONCURRENT_REQUESTS": 16,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
    }
)
process.crawl(Site)
process.start()
