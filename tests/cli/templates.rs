//! Templates and wrappers. Real bash judges a wrapper that hivetune gives back, with a stand-in for `hive`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Output, SHOP, command, items, output_of};

const QUERY: &str = "select * from readings cluster by sensor";
const AUTO: &str = "hive.tez.auto.reducer.parallelism";
/// Prints the text that it is to run.
const HIVE: &str = r#"while [ $# -gt 0 ]; do case $1 in
    -e) printf '%s\n' "$2"; exit;; -f) cat "$2"; exit;;
esac; shift; done; cat"#;

/// A job's folder, with stand-ins for Hive's clients in `bin`.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        ["hive", "beeline"].iter().for_each(|name| folder.install(name, HIVE));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        let file = self.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
    }

    pub fn install(&self, program: &str, code: &str) {
        self.write(&format!("bin/{program}"), &format!("#!/bin/sh\n{code}\n"));
        fs::set_permissions(self.path().join("bin").join(program), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// What a program prints that ends well.
    pub fn output(&self, program: &str, args: &[&str]) -> String {
        let mut command = Command::new(program);
        let search = format!("{}:{}", self.path().join("bin").display(), std::env::var("PATH").unwrap());
        let output = command.args(args).env("PATH", search).current_dir(self.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn hivetune(&self, args: &[&str]) -> Output {
        let mut command = command(&[args, &[SHOP]].concat());
        command.current_dir(self.path());
        output_of(command, b"")
    }

    fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.hivetune(&[args, &["--format=json"]].concat()).stdout).unwrap()
    }
}

fn findings(name: &str, text: &str) -> Vec<String> {
    let report = Folder::with(&[(name, text)]).json(&["lint", name]);
    let word = |it: &Value| format!("{}:{} {}", it["line"], it["column"], it["rule"].as_str().unwrap());
    items(&report["findings"]).iter().map(word).collect()
}

#[track_caller]
fn tuned(name: &str, text: &str) -> String {
    let output = Folder::with(&[(name, text)]).hivetune(&["advise", "-f", name, "--format=hql"]);
    assert_eq!(output.status, 0, "{text}\n{}", output.stderr);
    output.stdout
}

/// The statements of a text, without comments.
pub fn statements(text: &str) -> Vec<String> {
    let code: Vec<&str> = text.lines().filter(|line| !line.starts_with("--")).collect();
    code.join(" ").split(';').map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect()
}

fn sent_by(wrapper: &str, args: &[&str]) -> Vec<String> {
    statements(&Folder::with(&[("job.sh", wrapper)]).output("bash", &[&["job.sh"], args].concat()))
}

#[test]
fn findings_are_at_places_of_the_users_file() {
    let wrapper = "n=1G\nsql=\"select \\`a\\` from t;\n  set hive.exec.paralel=$p;\n  set hive.exec.reducers.max=$n;\"\n\
                   hive --hiveconf hive.exec.parallel=ture -e \"$sql\"";
    let expected = ["3:7 unknown-key", "4:30 bad-value", "5:36 ignored-setting"];
    assert_eq!(findings("job.sh", wrapper), expected);
    assert_eq!(findings("job.sh", &wrapper.replace('\n', "\r\n")), expected);
    let template = "{# é #}{% if params.a %}\nselect 1;\n{% else -%}\n  set hive.exec.paralel=true;{% endif %}\n\
                    {% for it in [] %}set hive.exec.reducers.max=1G;{% endfor %}";
    assert_eq!(findings("job.hql", template), ["4:7 unknown-key", "5:46 bad-value"]);
    assert_eq!(
        findings("model.sql", "{{ config(pre_hook='set hive.exec.paralel=true') }}\nselect 1"),
        ["1:25 unknown-key"]
    );
}

#[test]
fn an_error_shows_the_users_line() {
    let folder =
        Folder::with(&[("job.sh", "db=shop\nhive -S -e \"select 1;\n select nothing from $db.orders\" > out")]);
    let stderr = folder.hivetune(&["advise", "-f", "job.sh"]).stderr;
    assert!(
        stderr.contains("job.sh line 3, column 9") && stderr.contains(" select nothing from $db.orders\n"),
        "{stderr}"
    );
    folder.write("job.hql", "select 1 from {{ params.table }}");
    let stderr = folder.hivetune(&["advise", "-f", "job.hql"]).stderr;
    assert!(stderr.contains("from {{ params.table }}") && stderr.contains("--var params.table=VALUE"), "{stderr}");
    assert_eq!(folder.hivetune(&["advise", "-f", "job.hql", "--var", "table=orders"]).status, 0);
}

#[test]
fn branches_that_exclude_each_other_do_not_conflict() {
    let (size, heap) = ("set hive.tez.container.size=2048;", "set hive.tez.java.opts=-Xmx6g;");
    let large = format!("set hive.tez.container.size=8192;{heap}");
    assert_eq!(findings("job.hql", &format!("{large}{size}select 1")).len(), 1);
    for (name, text) in [
        ("job.hql", format!("{{% if a %}}{large}{{% else %}}{size}{{% endif %}}select 1")),
        ("job.hql", format!("{{% if a == 1 %}}{large}{{% endif %}}{{% if a == 2 %}}{size}{{% endif %}}select 1")),
        ("job.sh", format!("if [ $1 ]; then s='{large}'; else s='{size}'; fi; hive -e \"$s select 1\"")),
        ("job.sh", format!("hive -e '{large}select 1'; hive -e '{size}select 1'")),
    ] {
        assert_eq!(findings(name, &text), [""; 0], "{text}");
    }
}

#[test]
fn only_a_misnamed_variable_is_reported() {
    assert_eq!(
        findings("a.hql", "set hivevar:day='${day}'; set hivevar:day1=1; select ${day}, ${day2}, ${hiveconf:x}"),
        [""; 0]
    );
    for text in
        ["set hivevar:n=1;\nselect ${hiveconf:n}", "set n=1;\nselect ${n}", "set hivevar:do_date=1;\nselect ${do_daet}"]
    {
        assert_eq!(findings("a.hql", text), ["2:8 unresolved-variable"], "{text}");
    }
}

#[test]
fn what_was_not_read_is_not_called_clean() {
    for (name, text) in [
        ("job.sh", "hive -e \"$(cat $unknown)\""),
        ("job.sh", "hive -e \"$1\""),
        ("job.sh", "hive -f missing.hql"),
        ("job.sh", "beeline -u $url \"$@\""),
        ("job.sh", "m=a; if [ $m = b ]; then hive -f missing.hql; fi"),
        ("job.sh", "make_sql | beeline"),
        ("job.sh", "hive -e \"select 1"),
        ("job.hql", "{% include 'settings.hql' %}\nselect 1"),
        ("job.hql", "{% if a %}select 1"),
        ("job.hql", "{% macro m() %}set hive.exec.paralel=true;{% endmacro %}"),
    ] {
        let output = Folder::with(&[(name, text)]).hivetune(&["lint", name]);
        assert!(output.status == 2 && output.stdout.contains("[not-read]"), "{text}: {}", output.stdout);
    }
    assert_eq!(findings("other.sh", "set -e\nmysql -e \"set a=1; $1\"\necho 'broken"), [""; 0]);
}

#[test]
fn nothing_is_executed() {
    let wrapper = "touch a; x=$(touch b) y=`touch c`; eval 'touch d'; . ./lib.sh; echo > f; hive -e \"select '$x$y'\"";
    let folder = Folder::with(&[("job.sh", wrapper), ("lib.sh", "touch e")]);
    assert_eq!((folder.hivetune(&["check", "."]).status, folder.hivetune(&["advise", "-f", "job.sh"]).status), (0, 0));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn no_report_shows_a_wrappers_secret() {
    let wrapper = "pw=s3cret\nbeeline -p s3cret -u 'jdbc:hive2://h/shop;password=s3cret' -e \"set hive.exec.paralel=1; \
                   set fs.s3a.secret.key=$pw; set mapreduce.job.queuename=$key; select '$pw', ${x:-s3cret}, $key \
                   from orders; select 1 from $key\" -w s3cret\nbeeline -p s3cret -f missing.hql";
    let template = "set hive.exec.reducers.max={{ key }}; select {{ a | default('s3cret') }} from orders; use {{ key }}; from t select 1";
    let folder = Folder::with(&[("job.sh", wrapper), ("job.hql", template)]);
    for file in ["job.sh", "job.hql"] {
        for args in [&["check", file][..], &["check", file, "--format=sarif"], &["advise", "-f", file]] {
            let output = folder.hivetune(&[args, &["--var=key=s3cret"]].concat());
            let printed = output.stdout + &output.stderr;
            assert!(output.status > 0 && !printed.contains("s3cret"), "{printed}");
        }
    }
}

#[test]
fn calls_share_tables_but_not_settings() {
    let wrapper = "hive -e 'set hive.execution.engine=mr; create table t as select status from orders'\n\
                   hive -e 'select status, count(*) from t group by status'";
    let report = Folder::with(&[("job.sh", wrapper)]).json(&["advise", "-f", "job.sh"]);
    let engines: Vec<&Value> = items(&report["statements"]).iter().map(|it| &it["engine"]).collect();
    assert_eq!(engines, ["mr", "tez"]);
    let folder = Folder::with(&[("job.sh", &wrapper.replace("create table", "create temporary table"))]);
    let output = folder.hivetune(&["advise", "-f", "job.sh"]);
    assert!(output.status == 2 && output.stderr.contains("job.sh line 2"), "{}", output.stderr);
}

#[test]
fn a_wrapper_is_followed_into_its_files() {
    let folder = Folder::with(&[
        ("bin/job.sh", ". $(dirname $0)/lib.sh\nexport DB=shop\nrun $BASE/sql/q.hql \"$1\""),
        ("bin/lib.sh", "run() { beeline -i /etc/job/init.hql --hivevar t=orders --hivevar d=$2 -f $1; }"),
        ("bin/init.hql", "set hive.execution.engine=mr;"),
        ("sql/q.hql", "select status, count(*) from ${env:DB}.${t} where status > '${d}' group by status;"),
    ]);
    let report = folder.json(&["advise", "-f", "bin/job.sh"]);
    assert_eq!(report["statements"][0]["engine"], "mr");
}

#[test]
fn a_statement_that_several_branches_send_is_planned_once() {
    let wrapper = "a='select 1 from orders;'; b='select 2 from orders;'\n\
                   case $1 in a) hive -e \"$a\";; b) hive -e \"$b\";; all) hive -e \"$a$b\";; esac";
    let folder = Folder::with(&[("job.sh", wrapper)]);
    let count =
        |flags: &[&str]| items(&folder.json(&[&["advise", "-f", "job.sh"], flags].concat())["statements"]).len();
    assert_eq!((count(&[]), count(&["--var=1=b"])), (2, 1));
}

#[test]
fn fix_changes_only_what_the_file_itself_holds() {
    let wrapper = "size=1GB\nhive -e \"set hive.exec.reducers.bytes.per.reducer=$size; set hive.exec.reducers.bytes.per.reducer=1,000;\"";
    let folder = Folder::with(&[("job.sh", wrapper)]);
    folder.hivetune(&["lint", "--fix", "job.sh"]);
    assert_eq!(fs::read_to_string(folder.path().join("job.sh")).unwrap(), wrapper.replace("1,000", "1000"));
}

#[test]
fn a_tuned_wrapper_sends_what_the_tuned_script_holds() {
    let expected = statements(&tuned("job.hql", &format!("use shop;\n{QUERY};\n")));
    assert!(expected.iter().any(|it| it.contains(AUTO)));
    for wrapper in [
        "hive -e \"use shop; QUERY\"",
        "hive -S -e 'use shop;QUERY;' 2>&1",
        "db=shop\nsql=\"\n  use $db;\n  QUERY;\n\"\necho \"$sql\" > job.log\nbeeline -e \"$sql\"\n",
        "t=sensor\nhive <<EOF\nuse shop;\nselect * from readings cluster by $t\nEOF\n",
        "cat <<-'EOF' | beeline\n\tuse shop;\n\tQUERY;\n\tEOF\n",
        "run() { hive -e \"$1\"; }\nrun \"use shop; QUERY;\"",
        "a='use shop;'\nb=\"QUERY;\"\ncase $1 in b) hive -e \"$b\";; *) hive -e \"$a$b\";; esac",
    ] {
        let wrapper = wrapper.replace("QUERY", QUERY);
        let result = tuned("job.sh", &wrapper);
        assert_eq!(sent_by(&result, &[]), expected, "{result}");
        let mut rest = result.chars();
        assert!(wrapper.chars().all(|c| rest.any(|it| it == c)), "{result}");
        assert_eq!(tuned("job.sh", &result), result);
    }
}

#[test]
fn where_lines_could_do_harm_they_are_listed() {
    for (name, text, comment) in [
        ("job.sh", "for t in $1; do hive -e \"QUERY;\"; done\n", "# "),
        ("job.sh", "q=\"QUERY;\"; hive -e \"$q\"; spark-sql -e \"$q\"\n", "# "),
        ("job.sh", "q=\"QUERY\"; [ $1 ] && q=\"$q;select 1\"; hive -e \"$q;\"\n", "# "),
        ("job.sh", "ssh host \"hive -e 'QUERY'\"\n", "# "),
        ("job.sh", "run() { hive -e \"select * from readings cluster by $1;\"; }; run sensor; run 1\n", "# "),
        ("job.hql", "{% for day in params.days %}QUERY;{% endfor %}\n", "-- "),
        ("job.hql", "{% if a %}with t as (select 1){% endif %} QUERY;\n", "-- "),
        ("job.sh", "echo \"QUERY;\" > q.hql; hive -f q.hql; spark-sql -f q.hql\n", "# "),
        ("job.sh", "hive -v -e \"QUERY;\" | wc -l\n", "# "),
        ("model.sql", "select * from {{ ref('readings') }} cluster by sensor\n", "{# "),
        ("job.hql", "insert overwrite directory '/out/{day}' QUERY;\n", "-- "),
    ] {
        let text = text.replace("QUERY", QUERY);
        let result = tuned(name, &text);
        let added = result.strip_prefix(&text).unwrap_or_else(|| panic!("{result}"));
        assert!(added.contains(&format!("SET {AUTO}=true")), "{result}");
        assert!(added.lines().all(|line| line.starts_with(comment)), "{result}");
    }
}

#[test]
fn a_tuned_template_keeps_its_tags() {
    let plain = tuned("job.hql", &format!("use shop;\n{QUERY};\n"));
    let with_tags = |text: &str| {
        text.replace("use shop;", "{% set t = 'readings' %}use shop;").replace("from readings", "from {{ t }}")
    };
    assert_eq!(tuned("job.hql", &with_tags(&format!("use shop;\n{QUERY};\n"))), with_tags(&plain));
}
