//! Feeds bytes to each reader of outside input. `.fuzz/` and the property tests share these, and none may panic.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::LazyLock;

use crate::base::{Edit, Release};
use crate::catalog::Predicate;
use crate::lake::iceberg::{Manifest, Metadata};
use crate::lake::{Field, Head, Kind, PartitionField, Pruning, Tally, Transform};
use crate::lint::{self, Linter};
use crate::metastore::read_reply;
use crate::report::lint::Lint;
use crate::report::{Page, Style};
use crate::session::{Request, Script, Session, Setup};
use crate::settings::{Settings, read_site_file};
use crate::source::snapshot::Snapshot;
use crate::source::{Pasted, Source};
use crate::thrift::api;
use crate::transport::{Secret, sasl};

const STYLE: Style = Style { width: 80, has_color: false };

/// A server that has its answers ready, whatever it is sent.
pub struct Scripted(pub Cursor<Vec<u8>>);

impl Read for Scripted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Scripted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The bytes follow a valid envelope, in both protocols.
pub fn thrift(bytes: &[u8]) {
    fn reply<C: crate::thrift::Call>(bytes: &[u8]) {
        let length = C::METHOD.len() as u8;
        let binary = [&[0x80, 1, 0, 2, 0, 0, 0, length], C::METHOD.as_bytes(), &[0, 0, 0, 1], bytes].concat();
        let compact = [&[0x82, 0x41, 1, length], C::METHOD.as_bytes(), bytes].concat();
        for (message, is_compact) in [(binary, false), (compact, true)] {
            _ = read_reply::<C>(&mut io::BufReader::new(Cursor::new(message)), is_compact, 1);
        }
    }
    reply::<api::GetTableObjectsByNameReq>(bytes);
    reply::<api::GetPartitionsWithSpecs>(bytes);
    reply::<api::GetPartitionsStatisticsReq>(bytes);
}

/// As a table's metadata, and as a list of manifests and a manifest of a table that has every kind of column.
pub fn iceberg(bytes: &[u8]) {
    static TABLE: LazyLock<Head> = LazyLock::new(|| {
        let kinds = [Kind::Integer, Kind::Text, Kind::Decimal(2), Kind::Double, Kind::Date, Kind::Timestamp];
        let fields = kinds.into_iter().zip(1..).map(|(kind, id)| Field { id, name: id.to_string(), kind }).collect();
        let by_text = PartitionField { name: "2".into(), source: 2, transform: Transform::Identity };
        Head { fields, specs: [(0, Vec::new()), (1, vec![by_text])].into(), ..Head::default() }
    });
    _ = (Metadata::parse(bytes), Manifest::list(bytes, &TABLE));
    let pruning = Pruning::new(&TABLE, &Predicate::TRUE, &|_| true);
    let mut tally = Tally::new(&TABLE, &pruning);
    _ = Manifest::default().read(bytes, &TABLE, &pruning.fields, true, &mut |file| tally.add(&file));
    tally.finish();
}

/// A handshake, and the frames after it.
pub fn sasl(bytes: &[u8]) {
    if let Ok(mut frames) =
        sasl::log_in(Scripted(Cursor::new(bytes.into())), sasl::Plain::new("etl", &Secret::new("x".into())))
    {
        _ = io::copy(&mut frames, &mut io::sink());
    }
}

fn session(source: impl Source + 'static) -> Option<Session> {
    Session::open(Box::new(source), &Setup::default(), Default::default()).ok()
}

/// As a description, a plan, a run and a list of settings.
pub fn paste(text: &str) {
    let mut pasted = Pasted::default();
    _ = pasted.add("paste", text);
    let Some(mut session) = session(pasted) else { return };
    let request = Request { runs: crate::paste::read_runs(text), ..Request::default() };
    for table in session.all_tables().unwrap_or_default() {
        _ = (session.describe(&table, None, true), session.advise_table(&table, None, &request));
    }
    _ = session.advise_explained(&Script::new("paste", text.to_owned()), &request);
}

/// Plans it against the demo, and lints it.
pub fn script(text: &str) {
    file("script", text);
}

/// The same, as a shell script.
pub fn wrapper(text: &str) {
    file("script.sh", text);
}

/// The same, with a tag before it that makes it Jinja.
pub fn template(text: &str) {
    file("script", &format!("{{# a template #}}{text}"));
}

fn file(name: &str, text: &str) {
    static DEMO: LazyLock<Option<Session>> = LazyLock::new(|| Snapshot::demo().ok().and_then(session));
    let Some(mut session) = DEMO.clone() else { return };
    let script = Script::new(name, text.to_owned());
    if let Ok(statements) = session.advise_script(&script, &Request::default()) {
        let report = crate::report::advise::Advise {
            context: session.context(),
            statements: statements.into_iter().flatten().collect(),
        };
        report.render(true, &mut Page::new(STYLE));
        let edits = match script.job() {
            Some(job) => report.rewrite_template(text, job, Release::V3_1),
            None => report.rewrite(text, Release::V3_1),
        };
        Edit::apply(&edits.unwrap_or_default(), text);
    }
    lint(name, text, |linter| linter.script(lint::File { name: name.into(), text: text.into() }));
}

/// Every include gives the text itself again.
pub fn site_file(text: &str) {
    if let Ok(properties) = read_site_file(Path::new("site.xml"), text, &|_| Ok(text.to_owned())) {
        lint("site.xml", text, |linter| linter.site_files(&properties));
    }
}

fn lint(name: &str, text: &str, check: impl FnOnce(&mut Linter) -> Vec<lint::Finding>) {
    let mut linter = Linter::new(Settings::new(Release::V2_3.into(), []), Setup::default().loader());
    let findings = lint::in_order(check(&mut linter));
    Edit::apply(&lint::corrections(name, text, &findings), text);
    _ = Lint::new(Release::V2_3, &findings).render(STYLE, &mut io::sink());
}
