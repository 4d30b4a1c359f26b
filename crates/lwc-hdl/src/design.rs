//! A core: its checked choices, its name, its timing and its Verilog.

use crate::{Architecture, Direction, Error, Options, Schedule, Spec};
use crate::{bench, datapath, options::spelling, templates};
use minijinja::{Value, context};

/// A design that can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Core {
    pub(crate) spec: &'static Spec,
    pub(crate) architecture: Architecture,
    pub(crate) direction: Direction,
    pub(crate) schedule: Schedule,
    pub(crate) rounds_per_clock: usize,
}

impl Core {
    /// Fills in the defaults, and refuses options that do not suit the architecture or the cipher.
    pub fn new(
        spec: &'static Spec,
        architecture: Architecture,
        options: Options,
    ) -> Result<Self, Error> {
        let Options { direction, schedule, rounds_per_clock } = options;
        let tunes_the_loop = schedule.is_some() || rounds_per_clock.is_some();
        if tunes_the_loop && architecture != Architecture::Iterative {
            return Err(Error::NotIterative(architecture));
        }
        let rounds_per_clock = rounds_per_clock.unwrap_or(1);
        if !spec.rounds.is_multiple_of(rounds_per_clock) {
            return Err(Error::UnevenRounds(spec, rounds_per_clock));
        }
        let direction = direction.unwrap_or(match architecture {
            Architecture::Round => Direction::Encrypt,
            _ => Direction::Both,
        });
        let schedule = schedule.unwrap_or(match architecture {
            // Its two blocks are at different rounds, so the schedule needs a counter of its own.
            Architecture::InnerPipeline => Schedule::Ram,
            _ => Schedule::Cache,
        });
        Ok(Self { spec, architecture, direction, schedule, rounds_per_clock })
    }

    /// The top module's name, such as `simon64_128_iterative_cache`. It starts the name of every
    /// other module, and no two cores have the same, so any of them can share a design.
    pub fn name(&self) -> String {
        let mut parts = vec![self.spec.name.to_lowercase(), spelling(self.architecture)];
        if self.architecture == Architecture::Iterative {
            parts.push(spelling(self.schedule));
        }
        if self.rounds_per_clock > 1 {
            parts.push(format!("x{}", self.rounds_per_clock));
        }
        if self.direction != Direction::Both {
            parts.push(spelling(self.direction));
        }
        parts.join("_").replace('-', "_")
    }

    /// Clocks from taking a block to giving its result, if nothing stalls; 0 if there is no clock.
    pub fn latency(&self) -> usize {
        match self.architecture.clocks_per_round() {
            0 => 0,
            clocks => 1 + clocks * self.steps(),
        }
    }

    /// Clocks for each block of a long run under one key and in one direction. A lone round and an
    /// unrolled core count as if they sat between registers.
    pub fn clocks_per_block(&self) -> usize {
        match self.architecture {
            Architecture::Round => self.spec.rounds,
            Architecture::Iterative | Architecture::InnerPipeline => 1 + self.steps(),
            Architecture::Unrolled | Architecture::OuterPipeline | Architecture::MixedPipeline => 1,
        }
    }

    /// The block's bits over [`clocks_per_block`](Self::clocks_per_block).
    pub fn bits_per_clock(&self) -> f64 {
        8.0 * self.spec.block_size as f64 / self.clocks_per_block() as f64
    }

    /// The core, as one self-contained file of Verilog-2005.
    pub fn verilog(&self) -> String {
        self.render("core.v", datapath::describe(self))
    }

    /// A bench that prints `PASS`, or ends with `$fatal`. `seed` picks its keys, blocks and stalls.
    pub fn testbench(&self, seed: u32) -> String {
        self.render("bench.v", bench::describe(self, seed))
    }

    /// The groups of rounds that a block goes through, one after another.
    fn steps(&self) -> usize {
        self.spec.rounds / self.rounds_per_clock
    }

    /// Fills a template with `details` and with what every template knows.
    pub(crate) fn render(&self, template: &str, details: Value) -> String {
        let spec = self.spec;
        let facts = context! {
            name => self.name(),
            cipher => spec.to_string(),
            architecture => spelling(self.architecture),
            direction => spelling(self.direction),
            schedule => spelling(self.schedule),
            both => self.direction == Direction::Both,
            block_bits => 8 * spec.block_size,
            key_bits => 8 * spec.key_size,
            round_key_bits => 4 * spec.block_size,
            constant_bits => spec.constant_bits,
            index_bits => self.steps().next_power_of_two().ilog2().max(1),
            has_little_endian => spec.orders.len() > 1,
            has_last_port => self.architecture == Architecture::Round && datapath::last_round_differs(spec),
            rounds => spec.rounds,
            steps => self.steps(),
            rounds_per_clock => self.rounds_per_clock,
            clocks_per_round => self.architecture.clocks_per_round(),
            clocks_per_block => self.clocks_per_block(),
            latency => self.latency(),
            ..details
        };
        templates::render(template, facts)
    }
}
