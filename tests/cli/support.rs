use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The warehouse of the corpus `shop` on Hive 3.1, which has a table for each state that statistics are found in.
pub const SHOP: &str = concat!("--snapshot=", env!("CARGO_MANIFEST_DIR"), "/tests/recorded/shop/3.1.snapshot");

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hivetune"));
    command
        .args(args)
        .env_clear()
        .current_dir(path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run_with(args: &[&str], stdin: &[u8]) -> Output {
    output_of(command(args), stdin)
}

pub fn output_of(mut command: Command, stdin: &[u8]) -> Output {
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(stdin));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn run(args: &[&str]) -> Output {
    run_with(args, b"")
}

impl Output {
    pub fn json(&self) -> Value {
        assert!(self.status < 2, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The one message of a command that could not run.
    #[track_caller]
    pub fn assert_error(&self, part: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{}", self.stderr);
        assert!(
            self.stderr.starts_with("error: ") && self.stderr.contains(part),
            "`{part}` is not in: {}",
            self.stderr
        );
    }
}

pub fn json(args: &[&str]) -> Value {
    run(&[args, &["--format=json"]].concat()).json()
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// The snapshot that was taken of a corpus on a release.
pub fn snapshot(corpus: &str, release: &str) -> String {
    format!("--snapshot=tests/recorded/{corpus}/{release}.snapshot")
}

/// A file that is removed when this is dropped.
pub struct Scratch(tempfile::NamedTempFile);

impl Scratch {
    pub fn new(content: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(content.as_ref()).unwrap();
        Self(file)
    }

    pub fn name(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

/// The shop's snapshot, with some of its text replaced.
pub fn shop_with(changes: &[(&str, &str)]) -> Scratch {
    let change = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "the shop has no `{old}`");
        text.replace(old, new)
    };
    Scratch::new(
        changes.iter().fold(std::fs::read_to_string(path("tests/recorded/shop/3.1.snapshot")).unwrap(), change),
    )
}

/// The starting count of each shuffle in the first statement of an `advise` report.
pub fn starts(report: &Value) -> Vec<i64> {
    items(&report["statements"][0]["stages"]).iter().filter_map(|stage| stage["reducers"]["start"].as_i64()).collect()
}

/// The file in `tests/samples` whose name starts so.
pub fn sample(start: &str) -> String {
    let start = path("tests/samples").join(start);
    let mut files =
        std::fs::read_dir(start.parent().unwrap()).unwrap().map(|it| it.unwrap().path().display().to_string());
    files.find(|file| file.starts_with(start.to_str().unwrap())).unwrap()
}

pub fn sample_text(start: &str) -> String {
    std::fs::read_to_string(sample(start)).unwrap()
}
