//! Lines of HiveQL that run as they are.

use crate::base::text::printable;

const COMMENT_WIDTH: usize = 77;

/// Some of Hive's clients look for quotes and semicolons before they look for comments, so these hold none.
pub fn comments(text: &str) -> String {
    let plain = printable(text).replace(';', ",").replace(['\'', '"', '`'], "");
    let options =
        textwrap::Options::new(COMMENT_WIDTH).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&plain, options).iter().map(|line| format!("-- {line}\n")).collect()
}

pub fn runnable(statements: &[String]) -> String {
    statements.iter().map(|statement| format!("{statement};\n")).collect()
}

pub fn commented(statements: &[String]) -> String {
    statements.iter().map(|statement| format!("-- {statement}\n")).collect()
}
