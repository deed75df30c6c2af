//! The command line. It is public, so it may only grow.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use api::{Conditions, Edition, Ints};
use axum::http::HeaderValue;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

const EXIT_CODES: &str = "Exit codes: 0 equivalent, 1 inequivalent, 2 error, 3 inconclusive.";

#[derive(Parser)]
#[command(version, about)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print one file's bils, or the pair file for two
    Compile {
        file: PathBuf,
        #[arg(value_name = "FILE")]
        other: Option<PathBuf>,
        #[command(flatten)]
        translation: Translation,
    },
    /// Print a Rust file's syntax tree
    Ast { file: PathBuf },
    /// Check whether two functions behave the same
    #[command(after_help = EXIT_CODES)]
    Check(Check),
    /// Check every function that changed between two versions of a file or a crate
    #[command(after_help = EXIT_CODES)]
    Diff(Diff),
    /// Print a permalink that opens a pair or a lesson in the playground
    Link(Link),
    /// Serve the playground, and relay to Hobbit if it is installed
    Serve(Serve),
}

#[derive(Args)]
pub struct Translation {
    #[command(flatten)]
    pub mode: Mode,
    /// The function to compare [default: the first that is not `main` or a test]
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
}

#[derive(Args)]
pub struct Mode {
    /// What overflow does: panic, wrap, or never happen
    #[arg(long, value_name = "MODE", default_value = "checked", value_parser = ints())]
    pub ints: Ints,
    /// The edition of both sides [default: that of the nearest Cargo.toml]
    #[arg(long, value_name = "YEAR", value_parser = edition())]
    pub edition: Option<Edition>,
    /// Compare only inputs that meet this Rust condition on the left side's parameters. May be repeated
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub assume: Vec<String>,
    /// Set aside inputs on which the left side panics or runs forever
    #[arg(long)]
    pub where_left_returns: bool,
}

impl Mode {
    pub fn conditions(&self) -> Conditions {
        Conditions {
            assumptions: self.assume.clone(),
            where_left_returns: self.where_left_returns,
        }
    }
}

#[derive(Args)]
pub struct Check {
    /// A .rs or .bils file. Alone, a .bils file that holds both sides
    pub left: PathBuf,
    pub right: Option<PathBuf>,
    #[command(flatten)]
    pub translation: Translation,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Print one JSON object, errors included
    #[arg(long)]
    pub json: bool,
    /// The checker to ask
    #[arg(long, default_value = "builtin")]
    pub engine: Engine,
    /// Hobbit's program, for `--engine hobbit` [default: `hobbit` on PATH]
    #[arg(long, value_name = "PATH")]
    pub hobbit: Option<PathBuf>,
    /// Also run the witness against this C library: a file, or a name such as `c`
    #[arg(long, value_name = "LIBRARY")]
    pub link: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    Builtin,
    Hobbit,
}

#[derive(Args)]
pub struct Diff {
    /// The old version, a file or a crate's folder. With --git, the one to check [default: the current crate]
    #[arg(required_unless_present = "git")]
    pub old: Option<PathBuf>,
    #[arg(required_unless_present = "git", conflicts_with = "git")]
    pub new: Option<PathBuf>,
    /// Take the old version from this revision
    #[arg(long, value_name = "REV")]
    pub git: Option<String>,
    #[command(flatten)]
    pub mode: Mode,
    /// How long to search, for each function
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Print one JSON object, errors included
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Link {
    /// A .rs or .bils file. Alone, a lesson's .toml file
    pub left: PathBuf,
    pub right: Option<PathBuf>,
    /// The playground's address
    #[arg(long, value_name = "URL")]
    pub base: String,
    /// The title of the pair, or of the lesson
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Words to show above the pair
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub note: Option<String>,
    #[command(flatten)]
    pub translation: Translation,
}

#[derive(Args)]
pub struct Serve {
    /// 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 8080)]
    pub port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub listen: IpAddr,
    /// The built site [default: `dist` beside this program, or in the current folder]
    #[arg(long, value_name = "DIR")]
    pub dist: Option<PathBuf>,
    /// Hobbit's program [default: `hobbit` on PATH]
    #[arg(long, value_name = "PATH")]
    pub hobbit: Option<PathBuf>,
    /// Let pages from this origin use the relay. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    pub allow_origin: Vec<HeaderValue>,
    /// How long Hobbit may take for one request
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
}

fn ints() -> impl TypedValueParser<Value = Ints> {
    PossibleValuesParser::new(Ints::ALL.map(Ints::name))
        .map(|name| Ints::named(&name).unwrap_or_default())
}

fn edition() -> impl TypedValueParser<Value = Edition> {
    PossibleValuesParser::new(Edition::ALL.map(Edition::name))
        .try_map(|name| Edition::named(&name).ok_or("no such edition"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e6);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number above 0, and at most 1000000")
}

fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim_end_matches('/');
    let is_origin = text
        .split_once("://")
        .is_some_and(|(_, host)| !host.contains(['/', '*']));
    match text.parse() {
        Ok(origin) if is_origin => Ok(origin),
        _ => Err("expected a scheme and a host, such as https://example.org"),
    }
}
