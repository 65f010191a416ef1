"""A workload with the same troubles and other queries, on other data. The advice is never tuned on it."""

from .jobs import DYNAMIC, Job, State, containers

BAD, DIES, FINE = State.BADLY_SET, State.DIES, State.FINE

JOBS = [
    Job(
        "Too many reducers",
        BAD,
        "select day, count(distinct shop), max(agent) from events_counted group by day",
        ("hive.exec.reducers.bytes.per.reducer=2000000",),
    ),
    Job(
        "Too many reducers",
        BAD,
        "select day, kind, count(*), max(cents) from recent group by day, kind",
        ("hive.exec.reducers.bytes.per.reducer=4000000",),
        engine="mr",
    ),
    Job(
        "Too few reducers",
        BAD,
        "select r % 50, count(*), max(agent) from (select agent, dense_rank() over "
        "(partition by shop, day order by cents desc, code) r from events) s group by r % 50",
        ("hive.exec.reducers.bytes.per.reducer=2000000000",),
    ),
    Job(
        "A window that spills",
        BAD,
        "select kind, count(*), sum(best - cents) from (select kind, cents, max(cents) over "
        "(partition by kind, day order by visitor) best from events where shop % 8 = 0) s group by kind",
    ),
    Job(
        "Small files",
        BAD,
        "select day, count(distinct item) from clicks where cents > 5000 group by day",
        ("tez.grouping.min-size=1024", "tez.grouping.max-size=65536"),
    ),
    Job(
        "Small files",
        BAD,
        "select shop, min(day), count(referrer) from clicks group by shop",
        ("mapred.max.split.size=2097152",),
        engine="mr",
    ),
    Job(
        "Too few mappers",
        BAD,
        "select site, sum(crc32(concat(site, minute)) % 7) from readings where status = 'ok' group by site",
    ),
    Job(
        "A map join is just missed",
        BAD,
        "select v.age, sum(e.cents), min(e.agent), max(v.name) from events e left join visitors v "
        "on e.visitor = v.visitor group by v.age",
    ),
    Job(
        "Spills",
        BAD,
        "select n, count(*), max(page) from (select page, count(*) over (partition by visitor) n from events) s "
        "group by n",
        ("tez.runtime.io.sort.mb=8",),
    ),
    Job(
        "A hot key",
        BAD,
        "select referrer, min(agent), sum(cents) from events group by referrer having count(*) > 9",
        ("hive.map.aggr=false",),
    ),
    Job(
        "A write to dynamic partitions",
        BAD,
        "partition (kind, day) select id, item, cents, agent, kind, day from events where day < '2026-03-11'",
        (DYNAMIC,),
        columns="(id bigint, item int, cents bigint, agent string) partitioned by (kind string, day string)",
    ),
    Job(
        "The stage for column statistics",
        BAD,
        "partition (day) select id, visitor, code, referrer, tags, page, day from events",
        (DYNAMIC,),
        columns="(id bigint, visitor bigint, code string, referrer bigint, tags string, page string) "
        "partitioned by (day string)",
    ),
    Job(
        "A map join does not fit",
        DIES,
        "select v.region, max(e.agent), max(e.page) from visitors v left join events e on v.visitor = e.id "
        "group by v.region",
        ("hive.tez.container.size=512", "hive.auto.convert.join.noconditionaltask.size=3000000000"),
        cures=(*containers(768, 1024), ("hive.auto.convert.join=false", *containers(768)[0])),
    ),
    Job(
        "A heap above its container",
        DIES,
        "select n, count(*) from (select code, count(*) n from events group by code) s group by n",
        ("hive.tez.container.size=768", "hive.tez.java.opts=-Xmx3g"),
        cures=(("hive.tez.java.opts=-Xmx550m",), *containers(1024, 1280)),
    ),
    Job(
        "A buffer above the heap",
        DIES,
        "select kind, max(code) from recent group by kind",
        ("mapreduce.task.io.sort.mb=1200", "hive.exec.reducers.bytes.per.reducer=64000000"),
        engine="mr",
        cures=(("mapreduce.task.io.sort.mb=100",), ("mapreduce.map.memory.mb=2560",)),
    ),
    Job(
        "A hot key",
        FINE,
        "select count(*), max(n) from (select count(*) over (partition by referrer) n from recent) s",
    ),
    Job("None", FINE, "select day, avg(item), count(referrer) from events where shop < 50 group by day"),
    Job(
        "None",
        FINE,
        "select s.city, count(distinct r.kind) from recent r join shops s on r.shop = s.shop group by s.city",
    ),
    Job("None", FINE, "select region, count(*), max(age) from visitors group by region", engine="mr"),
]
