//! What the page and its workers say to each other.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::calls::{Call, Session};
use crate::race::{Job, News};
use crate::{Compiled, Part, Report, Run, Sources, View, hobbit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub sources: Rc<Sources>,
    /// The part of the plan that the task is about. `Compile` has none, since it makes the plan.
    pub part: Option<Part>,
    pub task: Task,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Compile {
        /// The name of the part to list.
        shown: Option<String>,
    },
    /// One job of a check.
    Check {
        job: Job,
        seconds: u32,
        /// How long ago the check began.
        milliseconds_gone: u32,
    },
    View(View),
    Run {
        arguments: Vec<String>,
    },
    Call(Vec<Call>),
    /// Tell Hobbit's answer in Rust terms.
    Interpret(hobbit::Answer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Of a job, which is under way until it has ended.
    News(News),
    /// Z3 is being fetched and started, with the share that has arrived. That time is not the check's.
    LoadingSolver {
        percent: u8,
    },
    /// Why Z3 could not be loaded. The job goes on without it.
    SolverFailed(String),
    Compiled(Compiled),
    Viewed(String),
    Ran(Result<Run, String>),
    Called(Result<Session, String>),
    Interpreted(Report),
}
