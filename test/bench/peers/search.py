"""Search engines to measure against. Each stems, and keeps positions and the text.

search.py ENGINE FOLDER index FILE   indexes a file of passages, and prints how many it took
search.py ENGINE FOLDER search       answers each line of queries with their time and their top ten
"""

import json
import os
import sys
import time


class Xapian:
    def __init__(self, folder):
        import xapian

        self.xapian, self.folder, self.stem = xapian, folder, xapian.Stem("english")

    def index(self, passages):
        os.environ["XAPIAN_FLUSH_THRESHOLD"] = "100000"
        database = self.xapian.WritableDatabase(self.folder, self.xapian.DB_CREATE_OR_OVERWRITE)
        terms = self.xapian.TermGenerator()
        terms.set_stemmer(self.stem)
        terms.set_stemming_strategy(terms.STEM_ALL)
        for passage in passages:
            document = self.xapian.Document()
            terms.set_document(document)
            terms.index_text(passage["title"])
            terms.increase_termpos()
            terms.index_text(passage["text"])
            document.set_data(passage["text"])
            database.add_document(document)
        database.commit()
        return database.get_doccount()

    def open(self):
        self.enquire = self.xapian.Enquire(self.xapian.Database(self.folder))

    def prepare(self, words, phrase):
        query = self.xapian.Query
        return query(query.OP_PHRASE if phrase else query.OP_OR, [self.stem(word) for word in words])

    def top(self, query):
        self.enquire.set_query(query)
        return self.enquire.get_mset(0, 10)

    def ids(self, top):
        return [match.docid - 1 for match in top]


class Fts5:
    def __init__(self, folder):
        import sqlite3

        self.database = sqlite3.connect(os.path.join(folder, "fts5.db"))
        self.database.execute("pragma cache_size = -512000")

    def index(self, passages):
        self.database.execute("create virtual table passages using fts5(title, text, tokenize = 'porter unicode61')")
        rows = ((int(each["_id"]), each["title"], each["text"]) for each in passages)
        count = self.database.executemany("insert into passages(rowid, title, text) values (?, ?, ?)", rows).rowcount
        self.database.commit()
        return count

    def open(self):
        self.database.execute("insert into passages(passages) values ('optimize')")
        self.database.commit()

    def prepare(self, words, phrase):
        return '"%s"' % (" " if phrase else '" OR "').join(words)

    def top(self, query):
        sql = "select rowid from passages where passages match ? order by bm25(passages) limit 10"
        return self.database.execute(sql, (query,)).fetchall()

    def ids(self, top):
        return [row[0] for row in top]


class Tantivy:
    def __init__(self, folder):
        import tantivy

        schema = tantivy.SchemaBuilder()
        schema.add_integer_field("id", stored=True)
        # One field, so that a word is one list, as it is for the others.
        schema.add_text_field("text", stored=True, tokenizer_name="en_stem")
        self.tantivy, self.engine = tantivy, tantivy.Index(schema.build(), folder)

    def index(self, passages):
        writer = self.engine.writer(1_000_000_000, 1)
        for each in passages:
            writer.add_document(self.tantivy.Document(id=int(each["_id"]), text=[each["title"], each["text"]]))
        writer.commit()
        writer.wait_merging_threads()
        self.open()
        return self.searcher.num_docs

    def open(self):
        self.engine.reload()
        self.searcher = self.engine.searcher()

    def prepare(self, words, phrase):
        return self.engine.parse_query(('"%s"' if phrase else "%s") % " ".join(words), ["text"])

    def top(self, query):
        return self.searcher.search(query, 10, count=False)

    def ids(self, top):
        return [self.searcher.doc(address)["id"][0] for _, address in top.hits]


name, folder, action = sys.argv[1:4]
os.makedirs(folder, exist_ok=True)
engine = {"xapian": Xapian, "fts5": Fts5, "tantivy": Tantivy}[name](folder)
if action == "index":
    with open(sys.argv[4], encoding="utf8") as lines:
        print(engine.index(map(json.loads, lines)))
else:
    engine.open()
    for line in sys.stdin:
        queries = [engine.prepare(**query) for query in json.loads(line)]
        started = time.perf_counter()
        tops = [engine.top(query) for query in queries]
        seconds = time.perf_counter() - started
        print(json.dumps({"seconds": seconds, "tops": [engine.ids(top) for top in tops]}), flush=True)
