"""The workload that the advice was tuned on."""

from .jobs import BY_DAY, DYNAMIC, Job, State, containers

JOBS = [
    Job(
        "Too many reducers",
        State.BADLY_SET,
        "select n, count(*) from (select item, count(*) n from events_counted group by item) s group by n",
        ("hive.exec.reducers.bytes.per.reducer=1000000",),
    ),
    Job("Too many reducers", State.BADLY_SET, "select shop, sum(cents) from events_text group by shop", engine="mr"),
    Job(
        "Too few reducers",
        State.BADLY_SET,
        "select r, count(*), max(page) from (select page, row_number() over (partition by visitor order by code, id) r "
        "from events) s group by r",
        ("hive.exec.reducers.bytes.per.reducer=4000000000",),
    ),
    Job(
        "A window that spills",
        State.BADLY_SET,
        "select gap div 100000, count(*), min(code) from (select code, id - lag(id) over "
        "(partition by item order by id) gap from events) s group by gap div 100000",
        ("hive.exec.reducers.bytes.per.reducer=1000000000",),
    ),
    Job(
        "Small files",
        State.BADLY_SET,
        "select kind, sum(cents) from clicks group by kind",
        ("tez.grouping.min-size=16384", "tez.grouping.max-size=32768"),
    ),
    Job(
        "Small files",
        State.BADLY_SET,
        "select kind, sum(cents) from clicks group by kind",
        ("mapred.max.split.size=2500000",),
        engine="mr",
    ),
    Job(
        "Too few mappers",
        State.BADLY_SET,
        "select substr(md5(concat(site, status, level)), 1, 2) h, count(*) from readings "
        "group by substr(md5(concat(site, status, level)), 1, 2)",
    ),
    Job(
        "A map join is just missed",
        State.BADLY_SET,
        "select v.region, count(*), max(e.page) from events e join visitors v on e.visitor = v.visitor "
        "group by v.region",
    ),
    Job(
        "A map join does not fit",
        State.DIES,
        "select count(*), max(a.token) from readings r join accounts a on r.sensor * 1000 + r.minute = a.account",
        ("hive.tez.container.size=512", "hive.auto.convert.join.noconditionaltask.size=2000000000"),
        cures=(*containers(768, 1024, 1280), ("hive.auto.convert.join=false",)),
    ),
    Job(
        "A heap above its container",
        State.DIES,
        "select r, count(*) from (select row_number() over (partition by visitor order by code) r from events) s "
        "group by r",
        ("hive.tez.container.size=512", "hive.tez.java.opts=-Xmx2048m"),
        cures=(("hive.tez.java.opts=-Xmx300m",), *containers(768, 1024)),
    ),
    Job(
        "A buffer above the heap",
        State.DIES,
        "select item, count(*) from events group by item",
        ("tez.runtime.io.sort.mb=1024",),
        cures=(("tez.runtime.io.sort.mb=100",), *containers(2048)),
    ),
    Job(
        "Spills",
        State.BADLY_SET,
        "select r, count(*), max(agent) from (select agent, row_number() over (partition by item, shop order by id) r "
        "from events) s group by r",
        ("tez.runtime.io.sort.mb=4",),
    ),
    Job(
        "A hot key",
        State.BADLY_SET,
        "select referrer, max(page), count(*) from events group by referrer",
        ("hive.map.aggr=false",),
    ),
    Job(
        "A hot key",
        State.FINE,
        "select count(*), count(b.id), max(a.page) from events a left join events_text b on a.referrer = b.id",
    ),
    Job(
        "A write to dynamic partitions",
        State.BADLY_SET,
        "partition (day) select id, visitor, item, shop, kind, code, cents, page, day from events_counted "
        "where kind = 'kind2'",
        (DYNAMIC,),
        columns=BY_DAY,
    ),
    Job(
        "The stage for column statistics",
        State.BADLY_SET,
        "partition (shop) select id, visitor, item, kind, code, cents, page, shop % 90 from events",
        (DYNAMIC,),
        columns="(id bigint, visitor bigint, item int, kind string, code string, cents bigint, page string) "
        "partitioned by (shop int)",
    ),
    Job("None", State.FINE, "select kind, shop, sum(cents) from events group by kind, shop"),
    Job(
        "None", State.FINE, "select s.city, sum(e.cents) from events e join shops s on e.shop = s.shop group by s.city"
    ),
    Job("None", State.FINE, "select visitor, max(code) from recent group by visitor", engine="mr"),
]
