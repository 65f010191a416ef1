//! A shell script, reduced to what decides the text that a command gets.

use std::rc::Rc;

use crate::base::Span;
use crate::template::Traced;

pub enum Node {
    Simple(Simple),
    Block(Vec<Node>),
    Pipeline(Vec<Node>),
    /// Each later command runs if the status so far is the one beside it: true after `&&`.
    Chain(Box<Node>, Vec<(bool, Node)>),
    Not(Box<Node>),
    /// Conditions with their bodies. `else` has none.
    If(Vec<(Option<Node>, Node)>),
    Case(Word, Vec<(Vec<Word>, Node)>),
    For(String, Word, Box<Node>),
    /// A loop whose rounds we do not count.
    While(Box<Node>),
    Function(String, Rc<Node>),
    Redirected(Box<Node>, Vec<Redirect>),
    /// Arithmetic or a test that we do not work out.
    Unknown,
}

#[derive(Default)]
pub struct Simple {
    /// Also those after `export`, `local` and the like.
    pub assignments: Vec<Assignment>,
    pub words: Vec<Word>,
}

pub struct Assignment {
    pub name: String,
    pub is_appended: bool,
    pub is_array: bool,
    pub value: Word,
}

pub enum Redirect {
    /// A here-document or a here-string.
    Text(Word),
    From(Word),
    To {
        path: Word,
        is_appended: bool,
    },
}

#[derive(Default)]
pub struct Word(pub Vec<Piece>);

pub struct Piece {
    pub expansion: Expansion,
    pub is_quoted: bool,
    /// In the user's file.
    pub origin: Span,
}

pub enum Expansion {
    Text(Traced),
    /// Ends a field, in a list of words.
    Break,
    Parameter(Parameter, Change),
    Command(Node),
    Arithmetic(Word),
    Unknown,
}

pub enum Parameter {
    /// Also `1`, `#` and the like.
    Named(String),
    Element(String, Word),
    /// Of an array, or of `@` for the arguments.
    All(String),
}

pub enum Change {
    None,
    Default { word: Word, is_assigned: bool },
    Alternative(Word),
    Substring(Word, Option<Word>),
    Replace { pattern: Word, with: Word, is_everywhere: bool },
    Trim { pattern: Word, is_at_end: bool, is_longest: bool },
    Upper,
    Lower,
    Other,
}
