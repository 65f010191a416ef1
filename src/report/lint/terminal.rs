//! Each finding with its source line, as rustc shows it.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Patch, Renderer, Snippet};

use super::{Lint, LintFinding};
use crate::base::Excerpt;
use crate::base::number::grouped;
use crate::base::text::printable;
use crate::report::{Page, Style};
use crate::rules::Severity;

const MOST_UNJUDGED_SHOWN: usize = 10;

impl Lint {
    pub(crate) fn render(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let renderer = if style.has_color { Renderer::styled() } else { Renderer::plain() }.term_width(style.width);
        self.findings.iter().try_for_each(|finding| writeln!(out, "{}\n", finding.render(&renderer, style.width)))?;
        let mut page = Page::new(style);
        page.hanging("", "", &self.summary());
        for it in self.unjudged().iter().take(MOST_UNJUDGED_SHOWN) {
            page.bullet(&format!("Not judged: {} line {}: {}", it.file, it.line, it.reason));
        }
        if let more @ 1.. = self.unjudged().len().saturating_sub(MOST_UNJUDGED_SHOWN) {
            page.bullet(&format!("Not judged: {} more, which --format json lists.", grouped(more as i64)));
        }
        self.notes.iter().for_each(|note| page.bullet(note));
        out.write_all(page.finish().as_bytes())
    }
}

impl LintFinding {
    fn render(&self, renderer: &Renderer, width: usize) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let message = textwrap::fill(
            &printable(&self.message),
            textwrap::Options::new(width - "warning[]: ".len() - self.rule.len())
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        );
        let (title, path) = (level.primary_title(message).id(self.rule), printable(&self.file));
        let Some(Excerpt { line, mark }) = &self.excerpt else {
            return renderer.render(&[
                title.element(annotate_snippets::Origin::path(path).line(self.line).char_column(self.column))
            ]);
        };
        let marked = Snippet::source(line)
            .line_start(self.line)
            .path(path)
            .annotation(AnnotationKind::Primary.span(mark.start..mark.end));
        let help = self.fix.as_ref().map(|fix| {
            let patched =
                Snippet::source(line).line_start(self.line).patch(Patch::new(mark.start..mark.end, printable(fix)));
            Level::HELP
                .secondary_title(if self.certain { "write this (--fix does)" } else { "perhaps this" })
                .element(patched)
        });
        renderer.render(&[title.element(marked)].into_iter().chain(help).collect::<Vec<_>>())
    }
}
