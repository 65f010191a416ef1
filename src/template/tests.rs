use std::process::Command;

use proptest::prelude::*;

use super::*;
use crate::base::testing::seeded;

fn job_with(name: &str, text: &str, vars: &[(&str, &str)]) -> Option<Job> {
    let vars: Vec<(String, String)> = vars.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    read(text, &Given { name, vars: &vars, load: |_| Err(std::io::ErrorKind::NotFound.into()) })
}

/// Each call's flags and text, with single blanks. Each copied byte is held against the file.
#[track_caller]
fn sent_with(name: &str, text: &str, vars: &[(&str, &str)]) -> Vec<String> {
    let job = job_with(name, text, vars).expect("it is not plain HiveQL");
    assert_eq!(job.unread, [], "{text}");
    assert_places(&job, text);
    let shown = |call: &Call| Traced::join(call.flags.iter().chain([&call.text]), " | ").text().to_owned();
    let calls = job.calls.iter().filter(|it| it.reach != Reach::RuledOut);
    calls.map(|it| shown(it).split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[track_caller]
fn assert_places(job: &Job, file: &str) {
    for traced in job.calls.iter().flat_map(|call| call.flags.iter().chain([&call.text])) {
        for part in traced.parts() {
            let written = part.origin.of(file);
            assert!(!part.is_copied() || written == part.span.of(traced.text()), "{file}");
        }
    }
}

#[track_caller]
fn assert_sent(name: &str, cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().map(|(text, expected)| (text, sent_with(name, text, &[]), expected));
    let wrong: Vec<_> = wrong.filter(|(_, sent, expected)| sent != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// What real bash hands to a function that stands in for `hive`.
fn sent_by_bash(script: &str) -> Vec<String> {
    let stand_in = r#"exec 9>&1 >/dev/null
        hive() { while [ $# -gt 0 ]; do case $1 in
            -e) printf '%s\0' "$2" >&9; return;; -f) cat "$2" >&9; printf '\0' >&9; return;;
        esac; shift; done; cat >&9; printf '\0' >&9; }
        beeline() { hive "$@"; }"#;
    let folder = tempfile::tempdir().unwrap();
    let output =
        Command::new("bash").args(["-c", &format!("{stand_in}\n{script}")]).current_dir(&folder).output().unwrap();
    let calls = String::from_utf8(output.stdout).unwrap();
    calls.split_terminator('\0').map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_wrapper_sends_what_bash_would() {
    for script in [
        r#"all="$all x 1;"; all="$all x 2;"; hive -e "$all""#,
        r#"hive -e "select \`a\`, \"b\", '\$.c', '\\\\d+$', '\n' from t""#,
        "app=shop; hive=hive\nsql=\"select 1 from \"$app\".t, ${app}.u\"\n$hive -S -e \"$sql\" >out 2>&1",
        "hive -e 'select '\\''a'\\'', \"$b\"'",
        "hive \\\n  -e \\\n  \"select 1, \\\n2 -- é\" # note",
        "t=x; beeline -u \"jdbc:hive2://h\" <<EOF >> ${t}_$(echo a).out 2>&1\n  $t it's \\$a \\` \"q\"\nEOF\nhive -e 'a b'",
        "t=x; cat <<-'END' | beeline -n ${t} -p ${t}\n\tselect $t \\$\n\tEND",
        "hive << !\nselect 1;\n!",
        "hive <<EOF\nselect 1;",
        "t=x; read -r -d '' sql <<EOF\nselect count(*) from $t;\nEOF\necho \"$sql\" | hive",
        "t=x; sql=$(cat <<EOF\nselect if(a, 'b', (1)) from $t; -- it's so\nEOF\n)\nhive -e \"$sql\"",
        "sql=`cat <<EOF\nselect 1;\nEOF`\nhive <<< \"$sql\"",
        "n=$(hive -S -e \"select 1\" | tail -1); m=`hive -e \"select 2\"`",
        "run() { local q=$1; shift; hive -e \"$q $1 $#\"; }\nq=z; run 'select a' b; run \"select $q\" c",
        "function load {\n case $1 in a|b) hive -e 'x 1';; c*) hive -e 'x 2';; *) hive -e 'x 3';; esac\n}\nload cd",
        "for t in a \"b c\"; do hive -e \"use $t\"; done",
        "all=(a\n 'b c' d); all+=(e); for t in \"${all[@]}\"; do hive -e \"use $t ${all[1]}\"; done",
        "s='select 1'; s+=' from t'; s=\"$s where ${u:-x}\"; hive -e \"$s\"",
        "d=2024-03-01; p=$(date -d \"$d -1 day\" +%Y%m%d); hive -e \"x $p ${d//-/} ${d:0:7} ${d%%-*} ${d##*-}\"",
        "hive -e \"x $(date -d '2 weeks ago 20240301' +%F) `date --date='2024-03-15 last month' +%Y%m`\"",
        "n=4; hive -e \"set a=$((n * 1024 - 1)) $[n+1]\"",
        "cat > q.hql <<EOF\nselect 1;\nEOF\necho 'select 2;' >> q.hql; hive -f q.hql",
        "printf 'use %s;\\n' a b | hive; echo -e 'x\\ty' | hive",
        "t=x; cmd=\"hive -e \\\"select '$t'\\\"\"; eval $cmd",
        "q='select DAY'; echo \"$q\" | sed 's/DAY/1/g' | hive",
        "m=1; if [ $m -eq 2 ]; then hive -e 'x 1'; elif [[ $m == 1 && -n $m ]]; then hive -e 'x 2'; else hive -e 'x 3'; fi",
        "true && hive -e 'x 1'; true || hive -e 'x 2'; { echo 'x 3;'; echo 'x 4'; } | hive",
    ] {
        let expected = sent_by_bash(script);
        assert!(!expected.is_empty(), "{script}");
        assert_eq!(sent_with("job.sh", script, &[]), expected, "{script}");
        assert_eq!(sent_with("job.sh", &script.replace('\n', "\r\n"), &[]), expected, "{script}");
    }
}

#[test]
fn what_only_a_run_would_tell_is_a_placeholder() {
    assert_sent(
        "job.sh",
        &[
            (
                "if [ -n \"$1\" ]; then day=$1; else day=`date -d \"-1 day\" +%F`; fi; hive -e \"x $day\"",
                &["x ${day@-1}"],
            ),
            ("day=${1:-$(date -d yesterday +%Y%m%d)}; hive -e \"x $day\"", &["x ${day@-1}"]),
            (
                "to=$1; from=$(date -d \"$to 7 days ago\" +%F); hive -e \"x $from $to $2\"",
                &["x ${from@-7} ${to} ${arg2}"],
            ),
            ("m=$(date +%Y%m); n=$(wc -l < f); hive -e \"x $m $n\"", &["x ${m} ${n}"]),
            ("[ -z \"$1\" ] && exit 1; db=$1; [ -z \"$db\" ] && db=shop; hive -e \"use $db\"", &["use shop"]),
            (
                "day={{ ds }}; hive -e \"x $day {{ params.t }} $[yyyyMMdd-2]\"",
                &["x ${day@0} ${params.t} ${yyyyMMdd@-2}"],
            ),
            ("while read t; do hive -e \"use $t\"; done < list", &["use ${t}"]),
            ("hive -e \"x ${hiveconf:a} \\${b}\"", &["x ${hiveconf:a} ${b}"]),
        ],
    );
}

#[test]
fn every_branch_of_a_wrapper_is_a_call_of_its_own() {
    assert_sent(
        "job.sh",
        &[
            ("a='x 1;'; b='x 2;'; case $1 in a) hive -e \"$a\";; all) hive -e \"$a$b\";; esac", &["x 1;", "x 1;x 2;"]),
            ("if [ $1 ]; then s='set a=1;'; else s='set a=2;'; fi; hive -e \"$s x\"", &["set a=1; x", "set a=2; x"]),
            ("s='x 1'; [ $1 ] && s=\"$s y\"; [ $2 ] && s=\"$s z\"; hive -e \"$s\"", &["x 1 y z"]),
            ("run() { hive -e \"$1\"; beeline -f $2; }", &[]),
            ("hive() { command hive -S \"$@\"; }; hive -e 'x 1'", &["x 1"]),
            ("never() { hive -e \"use $1\"; }", &["use ${arg1}"]),
            ("again() { hive -e 'x 1'; again; }; again", &["x 1"]),
        ],
    );
}

#[test]
fn a_client_is_found_behind_launchers_and_with_its_flags() {
    assert_sent(
        "job.sh",
        &[
            ("sudo -u hive /opt/hive/bin/hive -e 'x 1'; nohup $HIVE_HOME/bin/beeline -e 'x 2' &", &["x 1", "x 2"]),
            (
                "su - hive -c \"hive -e 'x 1'\"; ssh h \"hive -e 'x 2'\"; docker exec hive beeline -e 'x 3'",
                &["x 1", "x 2", "x 3"],
            ),
            ("${BEELINE_CMD} -e 'x 1'; echo 'select 2' | myhive; archive 'select 3'", &["x 1", "select 2"]),
            (
                "hive --database d -hiveconf a=1 --hivevar b=2 -d c=3 -e 'x 1'",
                &["use d | set hiveconf:a=1 | set hivevar:b=2 | set hivevar:c=3 | x 1"],
            ),
            (
                "beeline -u 'jdbc:hive2://h:1/d;ssl=true?tez.a=1#b=2' -p -e -e 'x 1' -e 'x 2'",
                &["use d | set hiveconf:tez.a=1 | set hivevar:b=2 | x 1 ; x 2"],
            ),
            ("hive --service metastore; echo hive -e 'x 1'; mysql -e 'set a=1'; cd /opt/hive", &[]),
        ],
    );
}

#[test]
fn airflow_and_dbt_render() {
    assert_sent(
        "job.hql",
        &[
            (
                "x '{{ ds }}' {{ yesterday_ds_nodash }} {{ macros.ds_add(ds, -6) }}",
                &["x '${ds@0}' ${yesterday_ds_nodash@-1} ${ds@-6}"],
            ),
            ("x {{ (execution_date - macros.timedelta(days=2)).strftime('%Y%m%d') }}", &["x ${execution_date@-2}"]),
            (
                "x {{ data_interval_end.subtract(weeks=1) | ds }} {{ logical_date.hour }}",
                &["x ${data_interval_end@-6} ${logical_date}"],
            ),
            ("x {{ macros.ds_format(macros.ds_add(ds, 1), '%Y-%m-%d', '%Y%m%d') }} {{ ds[:7] }}", &["x ${ds@1} ${ds}"]),
            (
                "x {{ params.a }} {{ var.value.b }} {{ params.get('c', 3) }} {{ d | default(4) }}",
                &["x ${params.a} ${var.value.b} 3 4"],
            ),
            (
                "x {{ own(1) }} {{ 'a' | own }} {{ params.n + 1 }} {{ 'p_' ~ ds }}",
                &["x ${own.1} ${own} ${params.n} p_${ds@0}"],
            ),
            (
                "x {{ ti.xcom_pull(task_ids='t', key='from') }} {{ (logical_date - macros.timedelta(60)).strftime('%Y%m') }}",
                &["x ${ti.xcom_pull.from} ${logical_date_-60}"],
            ),
            ("x {{ a == b }} {{ a == a }} {{ [a, a] | unique | length }}", &["x False True 1"]),
            ("{% for c in ['a', 'b'] %}{{ c }}{{ ',' if not loop.last }}{% endfor %}", &["a,b"]),
            ("{% for k, v in params.all.items() %}x {{ k }}{% endfor %}", &["x ${params.all.key}"]),
            (
                "{{ config(pre_hook='set a.b=1') }} x {{ ref('t') }} {{ source('s', 'u') }} {{ this }} {{ var('n', 2) }}",
                &["set a.b=1; x t s.u job 2"],
            ),
            (
                "{% if a %}set x.y=1;{% elif b %}set x.y=2;{% else %}set x.y=3;{% endif %}",
                &["set x.y=1;", "set x.y=2;", "set x.y=3;"],
            ),
            ("{% if e == 'a' %}x 1;{% endif %}{% if e != 'a' %}x 2;{% endif %}", &["x 2;", "x 1;"]),
        ],
    );
    let text =
        "x {{ ds_nodash }} {{ macros.ds_add(ds, -1) }} {{ execution_date.strftime('%m/%d') }} {{ params.n + 1 }}";
    assert_eq!(sent_with("job.hql", text, &[("ds", "2024-03-01"), ("n", "2")]), ["x 20240301 2024-02-29 03/01 3"]);
}

#[test]
fn marks_become_placeholders() {
    assert_sent(
        "job.hql",
        &[
            (
                "select 1 from $db.t where dt='$do_date' and a={n}",
                &["select 1 from ${db}.t where dt='${do_date}' and a=${n}"],
            ),
            (
                "x dt='{day}' and b='%(b)s' and country='$country'",
                &["x dt='${day}' and b='${b}' and country='${country}'"],
            ),
            (
                "x '$[yyyy-MM-dd-1]' $[yyyyMMdd-7*2] ${yyyymmdd-3}",
                &["x '${yyyy-MM-dd@-1}' ${yyyyMMdd@-14} ${yyyymmdd@-3}"],
            ),
            (
                "x '${coord:formatTime(coord:dateOffset(t, -1, 'DAY'), 'yyyyMMdd')}' ${run_date-2}",
                &["x '${coord@-1}' ${run_date@-2}"],
            ),
        ],
    );
    assert_eq!(
        sent_with("job.hql", "x $[yyyyMMdd-1] '{a}'", &[("yyyyMMdd", "20240301"), ("a", "b")]),
        ["x 20240229 'b'"]
    );
}

#[test]
fn plain_hiveql_is_left_alone() {
    for text in [
        r"select regexp_replace(a, '(\\d{4})\\p{Alpha}$', '$1'), get_json_object(b, '$.a[0]'), c['$[0]'] from t",
        r#"select '{"a":{"b":1}}', '{{1,2},{3}}', '{name}', 'cost in $USD' from t where a like '{%' or a like '%}'"#,
        "select * from t where event = '$pageview' and mail like '%@example@%' and dt = '${day}' -- {x} $y",
        "set mapreduce.map.env=A=$HOME/lib;\n!echo $PWD;\nselect `a$b`, 5 % (2) from t;",
        "/*\nhive -f job.hql\n*/\nselect 1",
        "-- fill in {{ the day }} first\nselect 1",
    ] {
        assert!(job_with("job.hql", text, &[]).is_none(), "{text}");
    }
}

#[test]
fn a_wrapper_is_known_without_its_name() {
    for text in
        ["#!/usr/bin/env bash\nls", "day=1\n$HIVE -e 'x 1'", "source env\necho a | hive", "set -e\nbeeline -f a"]
    {
        assert!(is_shell("standard input", text), "{text}");
    }
}

#[test]
fn a_broken_wrapper_is_refused_at_its_place() {
    for text in ["hive -e 'x 1", "hive 99999999999<<< x", "a=${b:-$(c <<E\n)}; hive -e 'x 1'", "if a; then hive; done"]
    {
        let unread = job_with("job.sh", text, &[]).unwrap().unread;
        assert!(matches!(&unread[..], [only] if only.message.contains("syntax breaks")), "{text}: {unread:?}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling = format!("a='x 1'\n{}hive -e \"$a\"", "a=\"$a$a\"\n".repeat(40));
    let branches = (0..70).map(|it| format!("{{% if a == {it} %}}set a.b={it};{{% endif %}}")).collect();
    let forms: String = (0..70).map(|it| format!("{it}) a='x {it}';;\n")).collect();
    for (name, text) in [
        ("a.sh", doubling),
        ("a.sh", format!("hive -e \"{}{}\"", "$(a ".repeat(40), ")".repeat(40))),
        ("a.sh", format!("hive <<EOF\n$({}\nEOF", "(".repeat(60))),
        ("a.sh", format!("hive\n{}", "( ".repeat(5000))),
        ("a.sh", format!("hive\n{}", "$(".repeat(100_000))),
        ("a.sh", format!("case $1 in\n{forms}esac; hive -e \"$a\"")),
        ("a.sh", format!("hive -e '{}'", " ".repeat(1 << 20))),
        ("a.hql", "{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}".to_owned()),
        ("a.hql", format!("{{{{ a{} }}}}", " + 1".repeat(5000))),
        ("a.hql", branches),
    ] {
        let unread = job_with(name, &text, &[]).unwrap().unread;
        assert!(unread.iter().any(|it| it.message.contains("past the limit")), "{unread:?} for {:.60}", text);
    }
}

fn soup(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..24).prop_map(|it| it.concat())
}

/// Text that means something else in each kind of quotes, and is valid in all.
const QUOTED: &[&str] = &[
    "select",
    " ",
    "\n",
    ";",
    "é",
    "$a ",
    "${b}",
    "\\$",
    "\\\\",
    "\\`",
    "\\n",
    "\\\n",
    "(",
    ")",
    "#",
    "$ ",
    "$.",
    "{x}",
    "${c:-d}",
    "$(echo e)",
];
const SHELL: &[&str] = &[
    "hive -e ",
    "hive ",
    "\"",
    "'",
    "`",
    "$(",
    ")",
    "${",
    "}",
    "{ ",
    "a=",
    "$a",
    "<<E\n",
    "\nE\n",
    "\n",
    "; ",
    " | ",
    " && ",
    "\\",
    "if a; then ",
    "fi",
    "case $1 in a) ",
    ";; esac",
    "f() ",
    "f ",
    "é",
    "set hive.x=1;",
    "select 1",
    "eval ",
    "{{ ds }}",
    "\r\n",
];
const JINJA: &[&str] = &[
    "{{ ",
    " }}",
    "{% ",
    " %}",
    "{%- if a -%}",
    "{% else %}",
    "{% endif %}",
    "{% for a in b %}",
    "{% endfor %}",
    "{#",
    "#}",
    "ds",
    "ref('é')",
    " | x",
    ".",
    "(",
    ")",
    "'",
    ";",
    "\n",
    "set hive.x=1;",
    "select 1 ",
    "{{ ds }}",
    "$a",
    "{a}",
    "$[yyyyMMdd-1]",
];

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn quotes_and_here_documents_read_as_in_bash(text in soup(QUOTED)) {
        let script = format!(
            "a=A; b='B  b'\nhive -e \"1 {text} \"\nhive -e '2 {text}'\nhive <<E\n3 {text} \nE\nhive <<'E'\n4 {text}\nE\n"
        );
        prop_assert_eq!(sent_with("job.sh", &script, &[]), sent_by_bash(&script));
    }

    #[test]
    fn any_wrapper_is_read_with_true_places(text in soup(SHELL)) {
        assert_places(&job_with("job.sh", &text, &[]).unwrap(), &text);
        crate::fuzzing::wrapper(&text);
    }

    #[test]
    fn any_template_is_read_with_true_places(text in soup(JINJA)) {
        job_with("job.hql", &text, &[]).iter().for_each(|job| assert_places(job, &text));
        crate::fuzzing::template(&text);
    }
}
