//! Fills in the variables and commands in a word.

use wildmatch::WildMatch;

use super::run::{STEP, Shell};
use super::tree::{Change, Expansion, Parameter, Piece, Word};
use crate::base::Span;
use crate::template::Traced;

/// A pattern is tried at each place of a text, so only names and paths are trimmed.
const LONGEST_TRIMMED: usize = 256;

impl Shell<'_> {
    /// As the right side of an assignment has it.
    pub fn text(&mut self, word: &Word) -> Traced {
        self.note_stretch(word);
        let mut text = Traced::default();
        word.0.iter().for_each(|piece| text.push(&Traced::join(&self.expand(piece), " ")));
        text
    }

    /// As the arguments of a command: what an expansion gives outside quotes is split at blanks.
    pub fn fields(&mut self, word: &Word) -> Vec<Traced> {
        self.note_stretch(word);
        let (mut fields, mut field) = (Vec::new(), None::<Traced>);
        for piece in &word.0 {
            if matches!(piece.expansion, Expansion::Break) {
                fields.extend(field.take());
            }
            let is_split = !piece.is_quoted && !matches!(piece.expansion, Expansion::Text(_));
            for (number, value) in self.expand(piece).iter().enumerate() {
                let parts: Vec<&str> = value.text().split(|c: char| is_split && c.is_ascii_whitespace()).collect();
                for (at, part) in parts.into_iter().enumerate() {
                    if number > 0 || at > 0 {
                        fields.extend(field.take());
                    }
                    if !is_split || !part.is_empty() {
                        field.get_or_insert_default().push(&value.only(part));
                    }
                }
            }
        }
        fields.into_iter().chain(field).collect()
    }

    fn note_stretch(&mut self, word: &Word) {
        for pieces in word.0.split(|it| matches!(it.expansion, Expansion::Break)) {
            if let (Some(first), Some(last)) = (pieces.first(), pieces.last()) {
                self.job.stretches.push((first.origin.to(last.origin), first.origin.start));
            }
        }
    }

    /// Several values only for an array or `$@`.
    fn expand(&mut self, piece: &Piece) -> Vec<Traced> {
        let unknown = |name| Traced::open(name, None, piece.origin);
        let values = match &piece.expansion {
            _ if self.fuel == 0 => Vec::new(),
            Expansion::Break => Vec::new(),
            Expansion::Text(text) => vec![text.clone()],
            Expansion::Unknown => vec![unknown("value")],
            Expansion::Command(command) => {
                let has_exited = self.has_exited;
                let output = self.capture(|shell| shell.run(command));
                self.has_exited = has_exited;
                let output = output.only(output.text().trim_end_matches('\n'));
                let name = output.placeholder().map_or("value".to_owned(), |it| it.name.clone());
                vec![referred(output, &name, piece.origin)]
            }
            Expansion::Arithmetic(word) => {
                let sum = self.sum(word).map(|it| Traced::value("value", &it.to_string(), piece.origin));
                vec![sum.unwrap_or_else(|| unknown("value"))]
            }
            Expansion::Parameter(parameter, change) => {
                let (Parameter::Named(name) | Parameter::Element(name, _) | Parameter::All(name)) = parameter;
                let values = self.parameter(parameter).unwrap_or_else(|| vec![unknown(name)]);
                let changed =
                    values.into_iter().map(|value| self.changed(name, value, change).unwrap_or_else(|| unknown(name)));
                changed.map(|value| referred(value, name, piece.origin)).collect()
            }
        };
        self.spend(values.iter().map(|it| it.text().len() + (it.parts().len() + 1) * STEP).sum());
        values
    }

    /// None if only a run would tell.
    fn parameter(&mut self, parameter: &Parameter) -> Option<Vec<Traced>> {
        match parameter {
            Parameter::All(name) if name == "@" => self.frame.arguments.clone(),
            Parameter::All(name) => self.elements(name),
            Parameter::Element(name, index) => {
                let index = usize::try_from(self.sum(index)?).ok()?;
                self.elements(name)?.into_iter().nth(index).map(|it| vec![it])
            }
            Parameter::Named(name) => self.value(name).map(|it| vec![it]),
        }
    }

    pub fn value(&mut self, name: &str) -> Option<Traced> {
        let given = |name: &str| Some(Traced::value(name, self.given.var(name)?, Span::default()));
        match (name.parse::<usize>(), &self.frame.arguments) {
            (Ok(0), _) => None,
            (Ok(number), Some(arguments)) => Some(arguments.get(number - 1).cloned().unwrap_or_default()),
            (Ok(number), None) => given(&(number + self.frame.shifted).to_string()),
            (_, Some(arguments)) if name == "#" => Some(Traced::implied(&arguments.len().to_string(), Span::default())),
            _ => given(name).or_else(|| Some(self.elements(name)?.into_iter().next().unwrap_or_default())),
        }
    }

    pub fn elements(&mut self, name: &str) -> Option<Vec<Traced>> {
        let variable = self.variables.get(name)?.clone();
        let choice = self.picked(&variable.choices)?;
        if let Some(pick) = &mut self.pick {
            pick.is_ruled_out |= choice.is_ruled_out && pick.number > 0;
            pick.is_cut |= variable.is_cut;
        }
        self.spend(choice.elements.len() * STEP);
        Some(choice.elements.to_vec())
    }

    fn changed(&mut self, name: &str, value: Traced, change: &Change) -> Option<Traced> {
        let implied = |text: &str| Some(Traced::value(name, text, value.origin(value.whole())));
        match change {
            Change::None => Some(value),
            // What nobody gave is most likely the default.
            Change::Default { word, is_assigned } => {
                let is_missing = value.text().is_empty() || value.placeholder().is_some_and(|it| it.days.is_none());
                let default = Some(self.text(word)).filter(|it| is_missing && !it.text().is_empty());
                if let Some(default) = default.as_ref().filter(|_| *is_assigned) {
                    self.assign(name, vec![default.clone()]);
                }
                default.or(Some(value))
            }
            Change::Alternative(word) => Some(if value.text().is_empty() { value } else { self.text(word) }),
            Change::Substring(offset, length) => {
                let (offset, text) = (usize::try_from(self.sum(offset)?).ok()?, value.known());
                let length = length.as_ref().map_or(Some(usize::MAX), |it| usize::try_from(self.sum(it)?).ok())?;
                match text {
                    Some(text) => implied(&text.chars().skip(offset).take(length).collect::<String>()),
                    None => (offset == 0 && length >= 8 && value.placeholder().is_some()).then_some(value),
                }
            }
            // A day stays the same day without its dashes.
            Change::Replace { .. } if value.placeholder().is_some() => Some(value),
            Change::Replace { pattern, with, is_everywhere } => {
                let (pattern, with) = (self.text(pattern), self.text(with));
                let pattern = pattern.known().filter(|it| !it.is_empty() && !it.contains(['*', '?', '[']))?;
                self.replace(&value, pattern, &with, *is_everywhere)
            }
            Change::Trim { pattern, is_at_end, is_longest } => {
                let pattern = WildMatch::new(self.text(pattern).known().filter(|it| it.len() < LONGEST_TRIMMED)?);
                let text = value.known().filter(|it| it.len() < LONGEST_TRIMMED)?;
                self.spend(text.len() * text.len());
                let halves = (0..=text.len()).filter_map(|at| text.split_at_checked(at));
                let halves = halves.map(|(start, end)| if *is_at_end { (start, end) } else { (end, start) });
                let kept = halves.filter(|(_, cut)| pattern.matches(cut)).map(|(kept, _)| kept);
                let kept = if *is_longest { kept.min_by_key(|it| it.len()) } else { kept.max_by_key(|it| it.len()) };
                implied(kept.unwrap_or(text))
            }
            Change::Upper => implied(&value.known()?.to_uppercase()),
            Change::Lower => implied(&value.known()?.to_lowercase()),
            Change::Other => None,
        }
    }

    /// None past the limit.
    pub fn replace(&mut self, text: &Traced, old: &str, new: &Traced, is_everywhere: bool) -> Option<Traced> {
        let places = text.text().match_indices(old).take(if is_everywhere { usize::MAX } else { 1 });
        let spans = places.map(|(at, _)| Span::new(at, at + old.len()));
        let spans: Vec<Span> = spans.filter(|&span| text.parts_in(span).all(|it| it.is_known())).collect();
        let new_at = |span: Span| (span, referred(new.clone(), "value", text.origin(span)));
        let work = spans.len().saturating_mul(new.text().len() + (new.parts().len() + 1) * STEP);
        self.spend(work).then(|| text.replaced(spans.into_iter().map(new_at)).quoted(crate::template::Quoting::Unsafe))
    }

    /// Sums of products of numbers and variables, which is all that settings and offsets take.
    fn sum(&mut self, word: &Word) -> Option<i64> {
        let expression = self.text(word).known()?.replace(' ', "").replace('-', "+-");
        let mut factor = |text: &str| text.parse::<i64>().ok().or_else(|| self.value(text)?.known()?.parse().ok());
        let mut product = |term: &str| term.split('*').try_fold(1_i64, |product, it| product.checked_mul(factor(it)?));
        expression.split('+').filter(|it| !it.is_empty()).try_fold(0_i64, |sum, it| sum.checked_add(product(it)?))
    }
}

/// A name or a number is reported where it is used. A longer text keeps the places at which it was written.
fn referred(value: Traced, name: &str, origin: Span) -> Traced {
    let is_text =
        value.text().contains(|c: char| c.is_ascii_whitespace()) && value.parts().iter().any(|it| it.is_copied());
    if is_text { value } else { value.standing_for(name, origin) }
}
