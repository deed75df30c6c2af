//! The arguments in the fields that Run reads, and what comes of running them.

use api::message::Task;
use api::{Report, Run, Verdict, Witness};

use crate::lane::Kind;
use crate::model::App;

const MOST_EXAMPLES: usize = 16;

impl App {
    /// The witness that the checker has found for the part on show.
    pub fn found(&self) -> Option<&Witness> {
        self.shown_report()?.witness.as_ref()
    }

    /// Each parameter's name and argument: what the user has typed for it, or else the witness's.
    pub fn fields(&self) -> Vec<(&str, &str)> {
        let mut fields: Vec<(&str, &str)> = Vec::new();
        if let Some(found) = self.found() {
            let bindings = found.parameters.iter().zip(&found.arguments);
            fields.extend(bindings.map(|(name, value)| (name.as_str(), value.as_str())));
            if !found.script.is_empty() {
                return fields;
            }
        } else if let Some(output) = &self.output {
            fields.extend(
                output
                    .listing
                    .parameters
                    .iter()
                    .map(|it| (it.name.as_str(), "")),
            );
        }
        if fields
            .iter()
            .any(|(name, _)| self.typed.contains_key(*name))
        {
            for (name, value) in &mut fields {
                *value = self.typed.get(*name).map_or("", String::as_str);
            }
        }
        fields
    }

    pub fn arguments(&self) -> Vec<String> {
        self.fields()
            .into_iter()
            .map(|(_, value)| value.to_owned())
            .collect()
    }

    /// From now on all the fields are the user's, and no witness replaces them.
    pub fn type_argument(&mut self, name: String, text: String) {
        let fields = self.fields().into_iter();
        let fields: Vec<_> = fields
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect();
        self.typed.extend(fields);
        self.typed.insert(name, text);
        self.drop_run();
    }

    pub fn drop_run(&mut self) {
        self.findings.run = None;
        self.lane(Kind::Run).cancel();
    }

    pub fn start_run(&mut self) {
        let arguments = self.arguments();
        self.examples.retain(|earlier| *earlier != arguments);
        self.examples.truncate(MOST_EXAMPLES - 1);
        self.examples.insert(0, arguments.clone());
        self.findings.run.take_if(|run| run.is_err());
        self.send(Kind::Run, Task::Run { arguments });
    }

    pub fn take_run(&mut self, mut run: Result<Run, String>) {
        if let Ok(run) = &mut run {
            self.take_finding(run.report.take());
        }
        (self.findings.run, self.findings.steps) = (Some(run), [0, 0]);
    }

    /// A run that shows a difference becomes the verdict, unless that already shows one.
    pub fn take_finding(&mut self, report: Option<Box<Report>>) {
        let part = self.findings.plan.parts.get(self.findings.shown);
        let report = part.zip(report).map(|(part, report)| part.qualify(*report));
        let refutation = report.filter(|report| report.verdict == Verdict::Inequivalent);
        self.judge_run(refutation.is_some());
        let is_known = self
            .shown_report()
            .is_some_and(|it| it.verdict == Verdict::Inequivalent);
        if let Some(report) = refutation
            && !is_known
        {
            self.settle_shown_part(report);
        }
    }
}
