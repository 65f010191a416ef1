//! The audit's repairs as a script: the worst table first, one partition at a time.

use std::io::{self, Write};

use super::Audit;
use super::by_table::Faulty;
use crate::base::number::{counted, size};
use crate::report::hql::{commented, comments, runnable};
use crate::rules::Repair;

struct Script<'a> {
    out: &'a mut dyn Write,
    max_scan: Option<i64>,
    /// The bytes that the statements so far read.
    read: i64,
    left_out: usize,
}

impl Audit {
    /// Repairs that would take the bytes read past `max_scan`, or whose reading is of unknown size, are left out.
    pub(crate) fn write_hql(&self, max_scan: Option<i64>, by_owner: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut script = Script { out, max_scan, read: 0, left_out: 0 };
        for section in self.sections(by_owner) {
            if let Some(heading) = &section.heading {
                writeln!(script.out, "{}", comments(&format!("== {heading} ==")))?;
            }
            section.tables.iter().try_for_each(|table| script.add_table(table))?;
        }
        if script.left_out > 0 {
            let (read, left_out) = (size(script.read), counted(script.left_out, "repair"));
            script.comment(&format!("This script reads {read}. It leaves {left_out} for another day."))?;
        }
        Ok(())
    }
}

impl Script<'_> {
    fn comment(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(comments(text).as_bytes())
    }

    fn add_table(&mut self, table: &Faulty) -> io::Result<()> {
        for finding in &table.findings {
            let messages = finding.messages().join(" ");
            let remedy = if finding.repair.is_none() { finding.remedy.as_str() } else { "" };
            self.comment(&format!("{} {} in {}: {messages} {remedy}", finding.severity, finding.rule, finding.table))?;
        }
        if let Some(repair) = table.repair(self.max_scan.map(|most| most - self.read)) {
            self.comment(&repair.describe())?;
            repair.steps.iter().try_for_each(|step| self.add_step(step))?;
        }
        writeln!(self.out)
    }

    fn add_step(&mut self, step: &Repair) -> io::Result<()> {
        if let Some(caution) = step.caution {
            self.comment(caution)?;
            return step.each_part().try_for_each(|(statements, _)| write!(self.out, "{}", commented(&statements)));
        }
        let mut too_costly = 0;
        for (statements, bytes) in step.each_part() {
            let total = self.read.saturating_add(bytes.unwrap_or(0));
            if self.max_scan.is_some_and(|most| bytes.is_none() || total > most) {
                too_costly += 1;
            } else {
                self.read = total;
                write!(self.out, "{}", runnable(&statements))?;
            }
        }
        if too_costly > 0 {
            self.comment(&format!("Left out by --max-scan: {}.", counted(too_costly, "repair")))?;
        }
        self.left_out += too_costly;
        Ok(())
    }
}
