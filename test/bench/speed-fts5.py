"""Reads documents and queries as JSON, and prints how long SQLite's FTS5 takes over them, in milliseconds."""
import json
import sqlite3
import sys
import time

given = json.load(sys.stdin)
db = sqlite3.connect(":memory:")
db.execute("create virtual table notes using fts5(body, tokenize=ascii, content='')")
started = time.perf_counter()
db.executemany("insert into notes(rowid, body) values (?, ?)", enumerate(given["documents"]))
db.execute("insert into notes(notes) values ('optimize')")
db.commit()
build = 1000 * (time.perf_counter() - started)
times, found = [], 0
for query in given["queries"]:
    match = " OR ".join(f'"{term}"' for term in query.split())
    started = time.perf_counter()
    rows = db.execute("select rowid from notes where notes match ? order by rank limit 10", (match,)).fetchall()
    times.append(1000 * (time.perf_counter() - started))
    found += len(rows)
print(json.dumps({"build": build, "times": times[len(times) // 10 :], "hits": found / len(times)}))
