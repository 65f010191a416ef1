//! A call of `hive` or `beeline`: its flags, and the text that it runs.

use super::run::Shell;
use crate::base::Span;
use crate::template::{Call, Kind, Quoting, Reach, Traced, files};

/// Also a variable from elsewhere that is named after one, such as `$HIVE_CMD`.
pub fn is_client(program: &Traced) -> bool {
    let name = program.text().rsplit('/').next().unwrap_or_default().to_lowercase();
    match program.parts().last().map(|it| &it.kind) {
        Some(Kind::Open(_)) => super::names_client(&name),
        _ => matches!(name.trim_end_matches(".sh"), "hive" | "beeline"),
    }
}

impl Shell<'_> {
    pub fn hive(&mut self, program: &Traced, arguments: &[Traced]) {
        let (mut flags, mut first, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut arguments, mut unknown) = (arguments.iter(), None);
        let mut is_echoed = false;
        while let Some(argument) = arguments.next() {
            unknown = argument.placeholder().map(|_| argument).or(unknown);
            let Some((flag, attached)) = flag_of(argument) else { continue };
            let mut value = || attached.clone().or_else(|| arguments.next().cloned()).unwrap_or_default();
            is_echoed |= matches!(flag, "f" | "v" | "verbose");
            match flag {
                "e" | "execute" => texts.push(value()),
                "f" | "file" => texts.push(self.file(&value())),
                "i" => first.push(self.file(&value())),
                "hiveconf" => flags.extend(assignment("hiveconf:", &value())),
                "hivevar" | "d" | "define" => flags.extend(assignment("hivevar:", &value())),
                "database" => flags.extend(choice_of_database(&value())),
                "u" => flags.extend(flags_of_url(&value())),
                "n" | "p" | "w" => _ = value(),
                "service" if !matches!(value().text(), "cli" | "beeline") => return,
                "version" | "help" | "H" => return,
                _ => {}
            }
        }
        if texts.is_empty() {
            is_echoed = true;
            texts.extend(self.input.take());
        }
        if texts.is_empty() {
            // It may be `-f` and a file.
            texts.extend(unknown.cloned());
        }
        first.append(&mut texts);
        if !first.is_empty() || !flags.is_empty() {
            // Added lines would show in an output that the script goes on to use.
            let quoting = if is_echoed && self.output.is_some() { Quoting::Unsafe } else { Quoting::AsItIs };
            let texts: Vec<Traced> = first.iter().map(|it| self.with_files(it).quoted(quoting)).collect();
            self.send(Traced::join(&texts, "\n;\n"), flags);
        }
        self.print(&Traced::open("hive", None, program.origin(program.whole())));
    }

    pub fn send(&mut self, text: Traced, mut flags: Vec<Traced>) {
        let (pick, start) = (self.pick.unwrap_or_default(), text.origin(Span::default()));
        let code = text.only(text.text().trim());
        if code.text().is_empty() && flags.is_empty() || self.way.is_for_others && code.placeholder().is_some() {
            return;
        }
        if pick.is_cut {
            self.note(start, "this text is past the limit of 64 forms, so not all were read; simplify its branches");
        }
        if text.text().contains("env:") || text.text().contains("source ") {
            let outer = self.pick.take();
            for name in self.exported.clone() {
                let value = self.value(&name).unwrap_or_default();
                self.spend(value.text().len() + super::run::STEP);
                flags.push(statement(&format!("set env:{name}="), &value));
            }
            self.pick = outer;
        }
        let reach = if pick.is_ruled_out { Reach::RuledOut } else { self.way.reach };
        let call = Call { text, flags, reach, is_repeated: self.way.is_repeated };
        // Each call is checked and planned, which is far more work than copying its text.
        if self.known_calls.insert(call.clone()) && self.spend(8 * call.text.text().len() + (1 << 14)) {
            self.job.calls.push(call);
        }
    }

    /// A file's contents, where a statement would begin, are what SOURCE gives.
    fn with_files(&mut self, text: &Traced) -> Traced {
        let (mut replacements, mut after_file) = (Vec::new(), 0);
        for part in text.parts() {
            let Kind::Contents(path) = &part.kind else { continue };
            let before = text.text()[after_file..part.span.start].trim_end();
            if !before.is_empty() && !before.ends_with(';') {
                continue;
            }
            after_file = part.span.end;
            let found = files::find(path, self.given);
            self.spend(found.as_ref().map_or(1 << 14, |(_, text)| 8 * text.len()));
            let source = found.map(|(path, _)| format!("source {};\n", path.display()));
            if source.is_none() && !(self.way.is_for_others && path.known().is_none()) {
                self.note(part.origin, &why_not_found(path));
            }
            replacements.push((part.span, Traced::implied(&source.unwrap_or_default(), part.origin)));
        }
        text.replaced(replacements)
    }
}

fn why_not_found(path: &Traced) -> String {
    let remedy = match path.first_unknown(path.whole()) {
        Some(name) => format!("give --var {name}=VALUE"),
        None => "run hivetune where Hive runs".to_owned(),
    };
    format!("cannot find the file that Hive gets here; put it beside the script, or {remedy}")
}

/// Its name without dashes, and a value that is written on to it.
fn flag_of(argument: &Traced) -> Option<(&str, Option<Traced>)> {
    let text = argument.text().strip_prefix('-')?;
    let long = text.strip_prefix('-').unwrap_or(text);
    Some(match long.split_once('=') {
        _ if text.starts_with('e') && text.contains(char::is_whitespace) => ("e", Some(argument.only(&text[1..]))),
        _ if text == "Se" || text == "ve" => ("e", None),
        Some((name, value)) => (name, Some(argument.only(value))),
        None => (long, None),
    })
}

fn statement(start: &str, rest: &Traced) -> Traced {
    let mut statement = Traced::implied(start, rest.origin(Span::default()).first(0));
    statement.push(rest);
    statement
}

/// `pair` is `name=value`.
fn assignment(namespace: &str, pair: &Traced) -> Option<Traced> {
    pair.text().contains('=').then(|| statement(&format!("set {namespace}"), pair))
}

/// The user's own choice stands where the script's is unknown, or is the usual one.
fn choice_of_database(name: &Traced) -> Option<Traced> {
    name.known().filter(|it| *it != "default" && !it.is_empty() && crate::hql::keyword(it) == *it)?;
    Some(statement("use ", name))
}

/// `jdbc:hive2://HOSTS/DATABASE;SESSION?SETTINGS#VARIABLES`
fn flags_of_url(url: &Traced) -> Vec<Traced> {
    let Some((_, rest)) = url.text().split_once("hive2://") else { return Vec::new() };
    let (rest, variables) = rest.split_once('#').unwrap_or((rest, &rest[rest.len()..]));
    let (rest, settings) = rest.split_once('?').unwrap_or((rest, &rest[rest.len()..]));
    let database = rest.split(';').next().and_then(|it| choice_of_database(&url.only(it.split_once('/')?.1)));
    // A password may hold these marks too, so only what looks like a key counts.
    let is_key = |pair: &&str| ["hive.", "tez.", "mapred"].iter().any(|it| pair.starts_with(it));
    let settings = settings.split(';').filter(is_key).filter_map(|it| assignment("hiveconf:", &url.only(it)));
    let variables = variables.split(';').filter_map(|it| assignment("hivevar:", &url.only(it)));
    database.into_iter().chain(settings).chain(variables).collect()
}
