//! The snippets of `docs/run-time.md`, with a hivetune that works, fails, hangs or is missing.

use std::fs;

use crate::support::{path, run_with};
use crate::templates::{Folder, statements};

const SCRIPT: &str = "select * from readings cluster by sensor;\n";
const BROKEN: [Option<&str>; 4] =
    [None, Some("echo 'select half'; exit 2"), Some("echo 'select half'; exec sleep 60"), Some("kill -9 $$")];

fn snippet(language: &str) -> String {
    let page = fs::read_to_string(path("docs/run-time.md")).unwrap();
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0.to_owned()
}

fn assert_tunes_or_leaves_alone(code: &str, run: impl Fn(&Folder, &str) -> String) {
    let sent = |hivetune: Option<&str>, code: &str| {
        let folder = Folder::with(&[("job.hql", SCRIPT)]);
        hivetune.inspect(|code| folder.install("hivetune", code));
        statements(&run(&folder, code))
    };
    let tuned = statements(&run_with(&["advise", "-f-", "--format=hql", "--demo"], SCRIPT.as_bytes()).stdout);
    assert!(tuned.len() > 1);
    assert_eq!(sent(Some(&format!("exec {} \"$@\" --demo", env!("CARGO_BIN_EXE_hivetune"))), code), tuned);
    assert!(code.contains("60"));
    for hivetune in BROKEN {
        assert_eq!(sent(hivetune, &code.replace("60", "1")), statements(SCRIPT), "{hivetune:?}");
    }
}

#[test]
fn a_shell_job_runs_tuned_or_as_it_is() {
    assert_tunes_or_leaves_alone(&snippet("bash"), |folder, code| {
        folder.output("bash", &["-c", &format!("HIVE_URL=jdbc:hive2://\n{code}"), "job", "2024-03-04"])
    });
}

#[test]
fn an_airflow_task_runs_tuned_or_as_it_is() {
    let task = "from types import SimpleNamespace\n\
                task = SimpleNamespace(hql=open('job.hql').read(), schema='shop', hiveconfs={'day': 1})\n\
                tune({'task': task})\nprint(task.hql)";
    let code = fs::read_to_string(path("examples/hive_tuning.py")).unwrap();
    assert_tunes_or_leaves_alone(&code, |folder, code| folder.output("python3", &["-c", &format!("{code}\n{task}")]));
}
