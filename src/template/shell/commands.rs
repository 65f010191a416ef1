//! What the shell's own commands, and the few programs that pass text on, do with it.

use wildmatch::WildMatch;

use super::run::{Shell, Status};
use super::tree::Simple;
use super::{client, date, syntax, words};
use crate::base::Span;
use crate::template::{Kind, Quoting, Traced, files};

/// These start the program that their later arguments name.
const LAUNCHERS: [&str; 23] = [
    "sudo",
    "su",
    "runuser",
    "nohup",
    "time",
    "timeout",
    "nice",
    "exec",
    "command",
    "env",
    "setsid",
    "flock",
    "xargs",
    "docker",
    "docker-compose",
    "podman",
    "kubectl",
    "gcloud",
    "ssh",
    "bash",
    "sh",
    "ksh",
    "zsh",
];

impl Shell<'_> {
    pub fn simple(&mut self, simple: &Simple) -> Status {
        let fields: Vec<Traced> = simple.words.iter().flat_map(|word| self.fields(word)).collect();
        let program = fields.first().map_or("", Traced::text);
        let declared = fields.iter().skip(1).map(Traced::text).filter(|_| matches!(program, "local" | "export"));
        let names = simple.assignments.iter().map(|it| it.name.as_str()).chain(declared);
        match program {
            "local" => {
                let hidden = names.map(|name| (name.to_owned(), self.variables.get(name).cloned().unwrap_or_default()));
                self.frame.hidden.extend(hidden.collect::<Vec<_>>());
            }
            "" | "declare" | "readonly" | "typeset" => {}
            _ => self.exported.extend(names.map(str::to_owned)),
        }
        for it in &simple.assignments {
            let mut elements = if it.is_appended { self.elements(&it.name).unwrap_or_default() } else { Vec::new() };
            match elements.first_mut() {
                _ if it.is_array => elements.extend(self.fields(&it.value)),
                Some(text) => text.push(&self.text(&it.value)),
                None => elements.push(without_own_start(
                    self.text(&it.value),
                    &it.name,
                    self.variables.get(&it.name).is_none(),
                )),
            }
            self.spend(elements.iter().map(|it| it.text().len() + it.parts().len() * super::run::STEP).sum());
            self.assign(&it.name, elements);
        }
        if fields.is_empty() && simple.assignments.is_empty() {
            self.pass_on(&[]);
        }
        self.command(&fields)
    }

    fn command(&mut self, fields: &[Traced]) -> Status {
        let (program, arguments) = fields.split_first()?;
        let origin = program.origin(program.whole());
        if self.call(program.text(), Some(arguments.to_vec())) {
            return None;
        }
        let name = program.text().rsplit('/').next().unwrap_or_default();
        match name {
            "true" | ":" => return Some(true),
            "false" => return Some(false),
            "test" | "[" => return test(arguments),
            "exit" => self.has_exited = true,
            "export" | "local" | "declare" | "readonly" | "typeset" | "cd" | "set" | "return" => {}
            "shift" => self.shift(arguments),
            "read" | "getopts" | "let" => self.read(name, arguments),
            "echo" => self.print(&echoed(arguments, origin)),
            "printf" => self.printf(arguments),
            "which" => self.print(&Traced::join(arguments, " ")),
            "cat" => self.pass_on(arguments),
            "tee" => self.tee(arguments),
            "sed" | "tr" => self.edit(name, arguments, origin),
            "date" => self.print(&date::output(arguments, origin)),
            "eval" => self.evaluate(&Traced::join(arguments, " ")),
            "source" | "." => self.source(arguments.first()?),
            _ if client::is_client(program) => self.hive(program, arguments),
            _ if LAUNCHERS.contains(&name) => self.launch(name, arguments, origin),
            _ => self.other(program, arguments),
        }
        None
    }

    fn shift(&mut self, arguments: &[Traced]) {
        let count = arguments.first().and_then(|it| it.text().parse::<u8>().ok()).map_or(1, usize::from);
        match &mut self.frame.arguments {
            Some(arguments) => _ = arguments.drain(..count.min(arguments.len())),
            None => self.frame.shifted += count,
        }
    }

    /// `read -d ''` takes all of its input. What else these assign is unknown.
    fn read(&mut self, program: &str, arguments: &[Traced]) {
        let takes_all =
            program == "read" && arguments.iter().any(|it| it.text().starts_with('-') && it.text().ends_with('d'));
        for argument in arguments {
            let name = crate::hql::keyword(argument.text());
            let unknown = Traced::open(name, None, argument.origin(argument.whole()));
            if !name.is_empty() {
                self.assign(name, vec![self.input.clone().filter(|_| takes_all).unwrap_or(unknown)]);
            }
        }
    }

    fn printf(&mut self, arguments: &[Traced]) {
        let (format, values) = match arguments {
            [flag, name, rest @ ..] if flag.text() == "-v" => {
                let text = self
                    .capture(|shell| shell.command(&[&[Traced::implied("printf", Span::default())], rest].concat()));
                return self.assign(name.text(), vec![text]);
            }
            [format, values @ ..] => (words::unescaped(format), values),
            [] => return,
        };
        let mut values = values.iter();
        loop {
            let (left, text, mut end) = (values.len(), format.text(), 0);
            let conversions = text.match_indices('%').filter_map(|(at, _)| {
                let rest = text[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
                let span = Span::new(at, text.len() - rest.len() + rest.chars().next()?.len_utf8());
                (at >= end).then(|| end = span.end)?;
                Some(match span.of(text) {
                    "%%" => (span, Traced::implied("%", format.origin(span))),
                    "%s" | "%d" | "%b" => (span, values.next().cloned().unwrap_or_default()),
                    _ => (
                        span,
                        values.next().map(|_| Traced::open("value", None, format.origin(span))).unwrap_or_default(),
                    ),
                })
            });
            let printed = format.replaced(conversions.collect::<Vec<_>>());
            self.print(&printed);
            if values.len() == 0 || values.len() == left || !self.spend(text.len()) {
                return;
            }
        }
    }

    /// `cat`, and `$(< file)`.
    fn pass_on(&mut self, arguments: &[Traced]) {
        let text = self.text_of_files(arguments);
        self.print(&text);
    }

    fn text_of_files(&mut self, arguments: &[Traced]) -> Traced {
        let files: Vec<Traced> =
            arguments.iter().filter(|it| !it.text().starts_with('-')).map(|it| self.file(it)).collect();
        if files.is_empty() { self.input.clone().unwrap_or_default() } else { Traced::join(&files, "\n") }
    }

    fn tee(&mut self, arguments: &[Traced]) {
        let is_appended = arguments.iter().any(|it| it.text() == "-a");
        let copy = |shell: &mut Self| {
            shell.pass_on(&[]);
            None
        };
        arguments.iter().filter(|it| !it.text().starts_with('-')).for_each(|it| self.write_file(it, is_appended, copy));
        copy(self);
    }

    /// A `sed` or `tr` that replaces plain text. A day stays the same day without its dashes.
    fn edit(&mut self, program: &str, arguments: &[Traced], origin: Span) {
        let operands: Vec<&Traced> =
            arguments.iter().filter(|it| !it.text().starts_with('-') || it.text() == "-").collect();
        let Some(mut text) = self.input.clone() else { return self.print(&Traced::open(program, None, origin)) };
        if text.only(text.text().trim()).placeholder().is_some() {
            return self.print(&text);
        }
        for script in &operands {
            let parts: Vec<&str> =
                script.text().get(1..2).map(|it| script.text().split(it).collect()).unwrap_or_default();
            let is_plain = |old: &str| !old.is_empty() && !old.contains(['\\', '[', '*', '^', '$', '.']);
            let edited = match (program, &parts[..]) {
                _ if text.parts().iter().any(|it| matches!(it.kind, Kind::Contents(_))) => None,
                ("sed", ["s", old, new, "g" | ""]) if is_plain(old) => {
                    self.replace(&text, old, &script.only(new), true)
                }
                ("tr", _) if operands.len() == 1 && script.text().len() == 1 && arguments[0].text() == "-d" => {
                    self.replace(&text, script.text(), &Traced::default(), true)
                }
                _ => None,
            };
            text = edited.unwrap_or_else(|| Traced::open(program, None, origin));
        }
        self.print(&text);
    }

    /// What the script has written to a file, or else what the file will be found to hold.
    pub fn file(&mut self, path: &Traced) -> Traced {
        let origin = path.origin(path.whole());
        match path.text() {
            "/dev/null" => Traced::default(),
            "/dev/stdin" | "-" => self.input.clone().unwrap_or_default(),
            // `<(..)` has given the text itself.
            text if text.contains(';') || text.contains('\n') => path.clone(),
            text => self.value(&format!(">{text}")).unwrap_or_else(|| Traced::contents(path.clone(), origin)),
        }
    }

    /// A file is kept as a variable. Logs are left out, since they only grow.
    pub fn write_file(&mut self, path: &Traced, is_appended: bool, write: impl FnOnce(&mut Self) -> Status) {
        let lower = path.text().to_lowercase();
        if lower.starts_with("/dev/") || lower.ends_with(".log") || lower.contains("log") && !lower.contains("ql") {
            let outer = self.output.take();
            write(self);
            self.output = outer;
            return;
        }
        let name = format!(">{}", path.text());
        let written = self.capture(write);
        let mut text = is_appended.then(|| self.value(&name)).flatten().unwrap_or_default();
        text.push(&written);
        self.spend(text.text().len() + text.parts().len() * super::run::STEP);
        self.assign(&name, vec![text]);
    }

    fn evaluate(&mut self, code: &Traced) {
        self.spend(code.text().len() * super::run::STEP);
        match syntax::parse(&code.clone().quoted(Quoting::Unsafe)) {
            Ok(node) => self.run_nested(&node),
            Err(problem) if super::names_client(code.text()) => self.job.unread.push(problem),
            Err(_) => {}
        }
    }

    /// Only a file of the same repository is read. All that it gives is reported at the line that names it.
    fn source(&mut self, path: &Traced) {
        if let Some((_, text)) = files::find_near(path, self.given).filter(|(_, text)| text.len() <= super::LARGEST) {
            let known: Vec<String> = self.functions.keys().cloned().collect();
            self.evaluate(&Traced::value("source", &text.replace("\r\n", "\n"), path.origin(path.whole())));
            // Those of its functions that this script does not call are no part of it.
            self.functions.iter_mut().filter(|(name, _)| !known.contains(name)).for_each(|(_, it)| it.is_called = true);
        }
    }

    fn launch(&mut self, name: &str, arguments: &[Traced], origin: Span) {
        let is_code = |pair: &&[Traced]| matches!(pair[0].text(), "-c" | "-lc" | "-ec") && pair[1].text().contains(' ');
        let is_program = |at: &usize| {
            let is_user = arguments[..*at].last().is_some_and(|it| matches!(it.text(), "-u" | "--user" | "-"));
            let next = arguments.get(at + 1).map_or("-", Traced::text);
            client::is_client(&arguments[*at]) && !is_user && next.starts_with('-') && next != "--"
        };
        match (arguments.windows(2).find(is_code), (0..arguments.len()).find(is_program), arguments) {
            (Some(pair), ..) => self.evaluate(&pair[1]),
            (_, Some(at), _) => self.hive(&arguments[at], &arguments[at + 1..]),
            (.., [.., code]) if name == "ssh" && code.text().contains(' ') => self.evaluate(code),
            (.., [flag, program]) if name == "command" && flag.text() == "-v" => self.print(program),
            (.., [first, rest @ ..]) if self.call(first.text(), Some(rest.to_vec())) => {}
            _ => match self.input.take_if(|it| super::names_client(it.text())) {
                Some(code) => self.evaluate(&code),
                None => self.other(&Traced::implied(name, origin), arguments),
            },
        }
    }

    fn other(&mut self, program: &Traced, arguments: &[Traced]) {
        let mut texts: Vec<Traced> = arguments.iter().chain(&self.input).cloned().collect();
        if !matches!(program.text(), "rm" | "chmod" | "ls") {
            texts.extend(arguments.iter().filter_map(|it| self.value(&format!(">{}", it.text()))));
        }
        let is_query =
            |it: &&Traced| it.text().contains(' ') && crate::hql::begins_statement(crate::hql::keyword(it.text()));
        let name = program.text().rsplit('/').next().unwrap_or_default().to_lowercase();
        let origin = program.origin(program.whole());
        match texts.iter().find(is_query) {
            // A function from a file that we do not have, such as `run_hive`.
            Some(query) if super::names_client(&name) => self.send(query.clone().quoted(Quoting::Unsafe), Vec::new()),
            Some(query) if program.placeholder().is_some() && query.text().contains("hive.") => {
                self.note(origin, "only a run would tell which program gets this HiveQL; name it with --var")
            }
            _ if name.contains("log") => {}
            _ => self
                .job
                .shared
                .extend(texts.iter().flat_map(Traced::parts).filter(|it| it.is_copied()).map(|it| it.origin)),
        }
        self.print(&Traced::open(&name, None, origin));
    }
}

/// `sql="$sql .."` may begin to gather statements or flags in a variable that was never set.
fn without_own_start(value: Traced, name: &str, is_unset: bool) -> Traced {
    let own = Traced::open(name, None, Span::default());
    let is_gathered = |rest: &&str| is_unset && (rest.contains(';') || rest.starts_with(" -"));
    value.text().strip_prefix(own.text()).filter(is_gathered).map(|rest| value.only(rest)).unwrap_or(value)
}

fn echoed(arguments: &[Traced], origin: Span) -> Traced {
    let is_flag = |it: &&Traced| matches!(it.text(), "-e" | "-n" | "-ne" | "-en" | "-E");
    let (flags, texts) = arguments.split_at(arguments.iter().take_while(is_flag).count());
    let has = |letter: char| flags.iter().any(|it| it.text().contains(letter));
    let mut text = Traced::join(texts, " ");
    text = if has('e') { words::unescaped(&text) } else { text };
    let end = text.parts().last().map_or(origin.end, |it| it.origin.end);
    text.push(&Traced::implied(if has('n') { "" } else { "\n" }, Span::new(end, end)));
    text
}

fn test(arguments: &[Traced]) -> Status {
    let words: Vec<&str> = arguments.iter().map(Traced::known).collect::<Option<_>>()?;
    let numbers = |a: &str, b: &str| Some(a.parse::<i64>().ok()?.cmp(&b.parse().ok()?));
    let is_like = |text: &str, pattern: &str| {
        (pattern.len() < 256 && !pattern.contains('[')).then(|| WildMatch::new(pattern).matches(text))
    };
    match *words.strip_suffix(&["]"]).unwrap_or(&words) {
        [text] | ["-n", text] => Some(!text.is_empty()),
        ["-z", text] | ["!", text] => Some(text.is_empty()),
        [a, "=" | "==", b] => is_like(a, b),
        [a, "!=", b] => is_like(a, b).map(|it| !it),
        [a, "-eq", b] => numbers(a, b).map(|it| it.is_eq()),
        [a, "-ne", b] => numbers(a, b).map(|it| it.is_ne()),
        [a, "-lt", b] => numbers(a, b).map(|it| it.is_lt()),
        [a, "-le", b] => numbers(a, b).map(|it| it.is_le()),
        [a, "-gt", b] => numbers(a, b).map(|it| it.is_gt()),
        [a, "-ge", b] => numbers(a, b).map(|it| it.is_ge()),
        _ => None,
    }
}
