//! What can go wrong.

use crate::{Architecture, Spec, options::spelling};
use std::{fmt, io};

/// Why a core was refused or could not be synthesised.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A schedule or a number of rounds a clock was given for this architecture, which has neither.
    NotIterative(Architecture),
    /// The cipher's rounds are not a multiple of this many rounds a clock.
    UnevenRounds(&'static Spec, usize),
    /// This program could not be run.
    CannotRun(&'static str, io::Error),
    /// This program failed, or gave no figure. The text is the end of its log, or says what is amiss.
    Failed(&'static str, String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotIterative(architecture) => write!(
                f,
                "`{}` has no choice of schedule or of rounds a clock; leave them out, or choose `iterative`",
                spelling(*architecture)
            ),
            Self::UnevenRounds(spec, wanted) => {
                let divisors = (1..=spec.rounds).filter(|n| spec.rounds.is_multiple_of(*n));
                let choices: Vec<String> = divisors.map(|n| n.to_string()).collect();
                let (rounds, choices) = (spec.rounds, choices.join(", "));
                write!(
                    f,
                    "{spec} cannot do its {rounds} rounds {wanted} a clock; choose from {choices}"
                )
            }
            Self::CannotRun(program, cause) => {
                write!(f, "cannot run `{program}`, which synthesis needs: {cause}")
            }
            Self::Failed(program, log) => write!(f, "`{program}` failed:\n{log}"),
        }
    }
}

impl std::error::Error for Error {}
