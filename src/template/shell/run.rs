//! Follows a script through all its branches, for the text that reaches Hive. No command is started.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use wildmatch::WildMatch;

use super::tree::{Node, Redirect, Word};
use super::variables::{Choice, Layer, Variable, Variables};
use crate::base::Span;
use crate::hql::Problem;
use crate::template::{Call, Given, Job, Reach, Traced};

/// In bytes of text. A command costs as much as 64, and so does each part of a text.
const FUEL: usize = 128 << 20;
pub const STEP: usize = 64;
/// Of functions, sourced files and `eval`.
const DEEPEST_CALL: usize = 32;

/// Whether a command succeeds. None if only a run would tell.
pub type Status = Option<bool>;

pub struct Shell<'a> {
    pub given: &'a Given<'a>,
    pub job: &'a mut Job,
    pub known_calls: HashSet<Call>,
    pub variables: Variables,
    pub exported: BTreeSet<String>,
    pub functions: BTreeMap<String, Function>,
    pub frame: Frame,
    pub way: Way,
    pub pick: Option<Pick>,
    pub input: Option<Traced>,
    /// None unless something reads it.
    pub output: Option<Traced>,
    pub has_exited: bool,
    pub fuel: usize,
}

pub struct Function {
    body: Rc<Node>,
    pub is_called: bool,
    is_running: bool,
}

/// A call of a function, or the script itself.
#[derive(Default)]
pub struct Frame {
    /// None if they are not known.
    pub arguments: Option<Vec<Traced>>,
    pub shifted: usize,
    /// What its local variables hide.
    pub hidden: Vec<(String, Variable)>,
    pub depth: usize,
}

/// How a run would get to the command at hand.
#[derive(Clone, Copy)]
pub struct Way {
    pub reach: Reach,
    pub is_repeated: bool,
    /// In a loop that we follow once, a condition may turn out otherwise in a later round.
    pub is_undecidable: bool,
    /// In a function that only other scripts call. What they pass is read with them.
    pub is_for_others: bool,
}

/// Which of their values the variables of one command give.
#[derive(Clone, Copy, Default)]
pub struct Pick {
    pub number: usize,
    /// The most that any of them has.
    pub choices: usize,
    pub is_ruled_out: bool,
    pub is_cut: bool,
}

/// What following one branch has left.
struct Branch {
    layer: Layer,
    output: Option<Traced>,
    is_ruled_out: bool,
    has_exited: bool,
}

impl<'a> Shell<'a> {
    /// Adds the script's calls to `job`.
    pub fn follow(script: &Node, given: &'a Given, job: &'a mut Job, reach: Reach) {
        let mut shell = Self {
            given,
            known_calls: job.calls.iter().cloned().collect(),
            job,
            variables: Variables::default(),
            exported: BTreeSet::new(),
            functions: BTreeMap::new(),
            frame: Frame::default(),
            way: Way { reach, is_repeated: false, is_undecidable: false, is_for_others: false },
            pick: None,
            input: None,
            output: None,
            has_exited: false,
            fuel: FUEL,
        };
        shell.run(script);
        shell.way = Way { is_repeated: true, is_for_others: true, ..shell.way };
        for name in shell.functions.keys().cloned().collect::<Vec<_>>() {
            if !shell.functions[&name].is_called {
                shell.call(&name, None);
            }
        }
        if shell.fuel == 0 {
            shell.note(Span::default(), "following this script is past the limit of 128 MiB of text; split it");
        }
    }

    pub fn note(&mut self, origin: Span, message: &str) {
        let list = if self.way.reach == Reach::RuledOut { &mut self.job.unread_aside } else { &mut self.job.unread };
        list.push(Problem::new(origin, message));
    }

    /// False once the limit is reached.
    pub fn spend(&mut self, work: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(work);
        self.fuel > 0
    }

    pub fn run(&mut self, node: &Node) -> Status {
        if !self.spend(STEP + self.input.as_ref().map_or(0, |it| it.text().len() / 8)) {
            return None;
        }
        match node {
            Node::Simple(simple) => self.for_each_pick(&|shell| shell.simple(simple)),
            Node::Pipeline(commands) => self.for_each_pick(&|shell| shell.pipeline(commands)),
            Node::Redirected(node, redirects) => self.for_each_pick(&|shell| shell.redirected(node, redirects)),
            Node::Block(nodes) => self.with_own_picks(|shell| nodes.iter().fold(None, |_, node| shell.run(node))),
            Node::Not(node) => self.run(node).map(|it| !it),
            Node::Chain(first, rest) => {
                let first = self.run(first);
                rest.iter().fold(first, |status, (wanted, node)| self.link(status, *wanted, node))
            }
            Node::If(arms) => {
                self.choose(arms, |shell, condition| condition.as_ref().map_or(Some(true), |it| shell.run(it)))
            }
            Node::Case(word, arms) => {
                let value = self.settled(word);
                self.choose(arms, |shell, patterns| {
                    let fits = |it: &Word| Some(WildMatch::new(&shell.settled(it)?).matches(value.as_ref()?));
                    patterns.iter().map(fits).collect::<Option<Vec<bool>>>().map(|fit| fit.contains(&true))
                })
            }
            Node::For(name, values, body) => self.for_loop(name, values, body),
            Node::While(body) => {
                let way = Way { is_repeated: true, is_undecidable: true, ..self.way };
                self.along(way, |shell| shell.run(body));
                None
            }
            Node::Function(name, body) => {
                self.functions
                    .insert(name.clone(), Function { body: body.clone(), is_called: false, is_running: false });
                None
            }
            Node::Unknown => None,
        }
    }

    fn along<T>(&mut self, way: Way, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.way, way);
        let result = work(self);
        self.way = outer;
        result
    }

    fn branch(&mut self, reach: Reach, work: impl FnOnce(&mut Self)) -> Branch {
        let own_output = self.output.as_ref().map(|_| Traced::default());
        let (output, has_exited) =
            (std::mem::replace(&mut self.output, own_output), std::mem::take(&mut self.has_exited));
        self.variables.enter();
        self.along(Way { reach: self.way.reach.max(reach), ..self.way }, work);
        Branch {
            layer: self.variables.leave(),
            output: std::mem::replace(&mut self.output, output),
            is_ruled_out: reach == Reach::RuledOut,
            has_exited: std::mem::replace(&mut self.has_exited, has_exited),
        }
    }

    fn join(&mut self, mut branches: Vec<Branch>, may_skip: bool) {
        let all_exit = !may_skip && branches.iter().all(|it| it.has_exited || it.is_ruled_out);
        self.has_exited |= all_exit;
        branches.retain(|it| !it.has_exited || all_exit);
        let possible = branches.iter().filter(|it| !it.is_ruled_out);
        let outputs: Vec<&Traced> = possible.flat_map(|it| &it.output).filter(|it| !it.text().is_empty()).collect();
        if let Some(output) = self.picked(&outputs) {
            self.print(output);
        }
        let work = self.variables.merge(branches.into_iter().map(|it| (it.layer, it.is_ruled_out)).collect(), may_skip);
        self.spend(work * STEP);
    }

    /// The arms of `if` or `case`.
    fn choose<T>(&mut self, arms: &[(T, Node)], holds: impl Fn(&mut Self, &T) -> Status) -> Status {
        let (mut branches, mut is_taken) = (Vec::new(), false);
        for (condition, body) in arms {
            let status = holds(self, condition).filter(|&it| it || !self.way.is_undecidable);
            let reach = if is_taken || status == Some(false) { Reach::RuledOut } else { Reach::Likely };
            branches.push(self.branch(reach, |shell| _ = shell.run(body)));
            is_taken |= status == Some(true) && !self.way.is_undecidable;
        }
        self.join(branches, !is_taken);
        None
    }

    /// One step of `a && b || c`.
    fn link(&mut self, status: Status, wanted: bool, node: &Node) -> Status {
        let status = status.filter(|_| !self.way.is_undecidable);
        if status == Some(wanted) {
            return self.run(node);
        }
        let branch = self.branch(if status.is_some() { Reach::RuledOut } else { Reach::Likely }, |it| _ = it.run(node));
        self.join(vec![branch], true);
        status
    }

    /// Follows a command once for each value of its variables.
    fn for_each_pick(&mut self, work: &dyn Fn(&mut Self) -> Status) -> Status {
        if self.pick.is_some() {
            return work(self);
        }
        let (mut branches, mut choices, mut status) = (Vec::new(), 1, None);
        while branches.len() < choices && self.fuel > 0 {
            let number = branches.len();
            self.pick = Some(Pick { number, ..Pick::default() });
            let reach = if number == 0 { Reach::Likely } else { Reach::Otherwise };
            branches.push(self.branch(reach, |shell| status = work(shell)));
            choices = choices.max(self.pick.take().map_or(0, |it| it.choices));
        }
        self.join(branches, false);
        status.filter(|_| choices == 1)
    }

    /// The commands of a block pick for themselves, unless their output is a part of some text.
    fn with_own_picks(&mut self, work: impl FnOnce(&mut Self) -> Status) -> Status {
        if self.output.is_some() {
            return work(self);
        }
        let outer = self.pick.take();
        let status = work(self);
        self.pick = outer;
        status
    }

    pub fn picked<'v, T>(&mut self, choices: &'v [T]) -> Option<&'v T> {
        let Some(pick) = &mut self.pick else { return choices.first() };
        pick.choices = pick.choices.max(choices.len());
        choices.get(pick.number).or(choices.first())
    }

    /// The text of a word, if it is the same in every run.
    fn settled(&mut self, word: &Word) -> Option<String> {
        let outer = self.pick.replace(Pick::default());
        let text = self.text(word);
        let is_single = std::mem::replace(&mut self.pick, outer).is_some_and(|it| it.choices < 2);
        text.known().filter(|it| is_single && !it.contains('[')).map(str::to_owned)
    }

    fn for_loop(&mut self, name: &str, values: &Word, body: &Node) -> Status {
        let mut values = self.fields(values);
        for value in values
            .iter_mut()
            .filter(|it| it.text().contains(['*', '?']) && !it.text().contains(' ') || it.text().contains(".."))
        {
            *value = Traced::open(name, None, value.origin(value.whole()));
        }
        if values.is_empty() {
            values.push(Traced::open(name, None, Span::default()));
        }
        let is_undecidable = self.way.is_undecidable || values.iter().any(|it| it.known().is_none());
        let way = Way { is_repeated: true, is_undecidable, ..self.way };
        for value in values {
            self.assign(name, vec![value]);
            self.along(way, |shell| shell.run(body));
        }
        None
    }

    fn pipeline(&mut self, commands: &[Node]) -> Status {
        let (last, earlier) = commands.split_last()?;
        let outer = self.input.clone();
        for command in earlier {
            self.input = Some(self.capture(|shell| shell.run(command)));
        }
        let status = self.run(last);
        self.input = outer;
        status
    }

    fn redirected(&mut self, node: &Node, redirects: &[Redirect]) -> Status {
        let (outer, mut target) = (self.input.clone(), None);
        for redirect in redirects {
            match redirect {
                Redirect::Text(word) => self.input = Some(self.text(word)),
                Redirect::From(path) => {
                    let path = self.text(path);
                    self.input = Some(self.file(&path));
                }
                Redirect::To { path, is_appended } => target = Some((self.text(path), *is_appended)),
            }
        }
        match target {
            Some((path, is_appended)) => self.write_file(&path, is_appended, |shell| shell.run(node)),
            None => _ = self.run(node),
        }
        self.input = outer;
        None
    }

    pub fn capture(&mut self, work: impl FnOnce(&mut Self) -> Status) -> Traced {
        let outer = self.output.replace(Traced::default());
        work(self);
        std::mem::replace(&mut self.output, outer).unwrap_or_default()
    }

    pub fn print(&mut self, text: &Traced) {
        if self.output.is_some() && self.spend(text.text().len() + text.parts().len() * STEP) {
            self.output.iter_mut().for_each(|output| output.push(text));
        }
    }

    /// A lone placeholder takes the variable's name, by which the user knows it.
    pub fn assign(&mut self, name: &str, mut elements: Vec<Traced>) {
        if let [only] = &mut elements[..]
            && let Some(open) = only.placeholder()
        {
            *only = Traced::open(name, open.days, only.origin(only.whole()));
        }
        let pick = self.pick.unwrap_or_default();
        let choice = Choice { elements: elements.into(), is_ruled_out: pick.is_ruled_out };
        self.variables.put(name, Variable { choices: vec![choice], is_cut: pick.is_cut });
    }

    /// False if there is no such function, or it is running already and so has shown its text.
    pub fn call(&mut self, name: &str, arguments: Option<Vec<Traced>>) -> bool {
        let Some(function) = self.functions.get_mut(name) else { return false };
        if std::mem::replace(&mut function.is_running, true) {
            return false;
        }
        function.is_called = true;
        let body = function.body.clone();
        let frame = Frame { arguments, depth: self.frame.depth, ..Frame::default() };
        let outer = std::mem::replace(&mut self.frame, frame);
        self.run_nested(&body);
        self.functions.entry(name.to_owned()).and_modify(|it| it.is_running = false);
        for (name, variable) in std::mem::replace(&mut self.frame, outer).hidden.into_iter().rev() {
            self.variables.put(&name, variable);
        }
        true
    }

    pub fn run_nested(&mut self, node: &Node) {
        if self.frame.depth == DEEPEST_CALL {
            return self.note(Span::default(), "this script is past the limit of 32 nested calls; simplify it");
        }
        self.frame.depth += 1;
        self.run(node);
        self.frame.depth -= 1;
    }
}
